package io.github.xpusim.internal.core.supply;

/**
 * A virtual machine cut to one job's size. It runs one job at a time, and only this user's jobs of
 * this {@link Vm#type}.
 */
public record Lease(String user, String vmType, long cpuMilli, long memoryBytes) {}
