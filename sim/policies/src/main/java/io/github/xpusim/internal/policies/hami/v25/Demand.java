package io.github.xpusim.internal.policies.hami.v25;

import io.github.xpusim.internal.policies.hami.Card;
import io.github.xpusim.internal.policies.hami.CardState;
import io.github.xpusim.internal.policies.hami.Pick;
import org.jspecify.annotations.Nullable;

/**
 * What one container would ask of one card.
 *
 * @param pick what it would be charged there, short of a MIG slot
 * @param scoredMemory its memory in the card's score
 * @param mismatch why it can never have this card; null if it can
 */
record Demand(Amount amount, Pick pick, int scoredMemory, @Nullable String mismatch) {

  int memory() {
    return pick.memory();
  }

  int cores() {
    return pick.cores();
  }

  /** Production quirk: under core scaling the card has other than 100, and nothing is exclusive. */
  boolean isExclusiveOn(Card card) {
    return cores() == 100 && card.cores() == 100;
  }

  /** What the card lacks for it now, MIG slots aside; null if nothing. */
  @Nullable Shortfall shortfallOn(CardState state) {
    if (state.used() >= state.card().split()) {
      return Shortfall.SPLIT;
    }
    if (state.freeMemory() < memory()) {
      return Shortfall.MEMORY;
    }
    // A card whose cores are all booked also refuses a request for none.
    if (state.freeCores() < Math.max(1, cores())) {
      return Shortfall.CORES;
    }
    return isExclusiveOn(state.card()) && state.used() > 0 ? Shortfall.EXCLUSIVE : null;
  }
}
