package io.github.xpusim.internal.policies.hami;

/** The names of a vendor's limits. One that the vendor does not have is empty. */
public record ResourceNames(String count, String memory, String cores) {}
