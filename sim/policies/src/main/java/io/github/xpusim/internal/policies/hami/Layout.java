package io.github.xpusim.internal.policies.hami;

import java.util.List;

/**
 * The cards that a kind of node registers. Alike nodes share one, which keeps a large cluster's
 * books small enough for the processor's cache.
 */
final class Layout {
  /** Each card with nothing on it. */
  final CardState[] blanks;

  /** The vendor that registered each card. */
  final VendorRules[] vendors;

  final int[] numas;

  /** For each card, the first that differs from it in nothing but its index. */
  final int[] twins;

  // Sums over all the cards.
  final int split;
  final int cores;
  final int memory;

  Layout(List<Card> cards, Dialect dialect) {
    blanks = cards.stream().map(CardState::blank).toArray(CardState[]::new);
    vendors = cards.stream().map(dialect::of).toArray(VendorRules[]::new);
    numas = cards.stream().mapToInt(card -> card.device().numa()).toArray();
    List<Card> unnumbered = cards.stream().map(card -> card.withIndex(0)).toList();
    twins = unnumbered.stream().mapToInt(unnumbered::indexOf).toArray();
    split = cards.stream().mapToInt(Card::split).sum();
    cores = cards.stream().mapToInt(Card::cores).sum();
    memory = cards.stream().mapToInt(Card::memory).sum();
  }
}
