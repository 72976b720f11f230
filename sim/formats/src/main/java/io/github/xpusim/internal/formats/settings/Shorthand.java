package io.github.xpusim.internal.formats.settings;

/**
 * Marks a settings record for which a single value is short for a mapping of its first key alone.
 */
public interface Shorthand {}
