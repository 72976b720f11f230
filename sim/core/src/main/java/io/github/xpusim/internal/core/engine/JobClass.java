package io.github.xpusim.internal.core.engine;

/** The jobs that may follow one another on a leased machine. */
record JobClass(String user, String vmType) {}
