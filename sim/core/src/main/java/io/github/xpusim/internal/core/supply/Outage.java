package io.github.xpusim.internal.core.supply;

/**
 * A time, known in advance, in which the node at this position runs nothing. Its end is left out.
 */
public record Outage(int node, long fromMs, long untilMs) {}
