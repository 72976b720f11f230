package io.github.xpusim.internal.formats.workload;

import io.github.xpusim.internal.core.random.Draws;
import java.util.function.LongToDoubleFunction;

/**
 * The random draws of one source. Two sources with the same settings draw differently.
 *
 * @param source its place in the workload, from 0
 */
record Dice(long seed, int source) {
  /** The seed for one purpose of this source. */
  long seedFor(String purpose) {
    return Draws.bits(seed, purpose, source);
  }

  /** For a key, a number from 0, included, to 1, excluded. */
  LongToDoubleFunction uniform(String purpose) {
    long own = seedFor(purpose);
    return key -> Draws.uniform(own, "", key);
  }
}
