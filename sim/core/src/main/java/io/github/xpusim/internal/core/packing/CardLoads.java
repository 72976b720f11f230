package io.github.xpusim.internal.core.packing;

import io.github.xpusim.model.Shares;

/** What is booked on each card of a node, in {@link Shares} of that card. */
public interface CardLoads {
  /** The paper counts in thousandths of a card. */
  double SHARES_PER_MILLI = Shares.WHOLE / 1000.0;

  int bookedMemory(int card);

  int bookedCompute(int card);

  /** What neither its booked memory nor its booked compute covers. */
  default int idle(int card) {
    return Math.max(0, Shares.WHOLE - Math.max(bookedMemory(card), bookedCompute(card)));
  }
}
