package io.github.xpusim.spi;

/** The service through which a {@link QueuePolicy} is found. */
public interface QueueType<S extends Record> extends Extension<S, QueuePolicy> {}
