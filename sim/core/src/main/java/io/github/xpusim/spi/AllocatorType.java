package io.github.xpusim.spi;

import java.util.Optional;

/** The service through which an {@link Allocator} is found. */
public interface AllocatorType<S extends Record> extends Extension<S, Allocator> {
  /** How its pods are written under default settings; empty if it has no resource names. */
  default Optional<PodDialect> defaultDialect() {
    return Optional.empty();
  }
}
