package io.github.xpusim.spi;

/** The waiting jobs, in their queue's order, during a scheduling pass. */
public interface Backlog {
  boolean isEmpty();

  /** Starts the first job if it fits now, and says whether it did. */
  boolean startFirst();

  /** Starts the earliest job that fits now, and says whether there was one. */
  boolean startFirstThatFits();

  /** Gives up on the first job. */
  void dropFirst(String reason);
}
