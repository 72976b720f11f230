package io.github.xpusim.spi;

/**
 * Takes what a node's cards could still give, in the allocator's own units. See {@link
 * Rules#offer}.
 */
@FunctionalInterface
public interface Offer {
  /**
   * Declares one card.
   *
   * @param memory the most memory that a request could get, at least 0
   * @param cores the most compute, on a scale where 100 is a card; more counts as 100
   * @param whole whether it counts towards a {@link Need#wholeCards}
   */
  void card(int memory, int cores, boolean whole);
}
