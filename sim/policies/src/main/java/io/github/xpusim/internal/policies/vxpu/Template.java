package io.github.xpusim.internal.policies.vxpu;

/** A fixed partition of a hard card. */
record Template(String name, int aiCores, int aiCpus) {}
