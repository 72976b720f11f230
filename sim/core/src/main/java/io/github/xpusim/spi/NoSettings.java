package io.github.xpusim.spi;

/** The settings of an extension that has none. */
public record NoSettings() {}
