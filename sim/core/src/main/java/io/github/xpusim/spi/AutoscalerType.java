package io.github.xpusim.spi;

/** The service through which an {@link Autoscaler} is found. */
public interface AutoscalerType<S extends Record> extends Extension<S, Autoscaler> {}
