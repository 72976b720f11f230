package io.github.xpusim.internal.policies.hami.v25;

import io.github.xpusim.internal.policies.hami.Card;
import io.github.xpusim.internal.policies.hami.IdSelector;
import io.github.xpusim.internal.policies.hami.Ledger;
import io.github.xpusim.internal.policies.sharing.Neutral;
import io.github.xpusim.spi.Need;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One container's request on one kind of node.
 *
 * @param demands by card index
 * @param followed the positions of the earlier containers on whose card it must stay
 */
record Want(
    int count, List<Demand> demands, IdSelector ids, boolean bindsNuma, List<Integer> followed) {

  /** Why it can never have its cards on this kind of node; null if it might. */
  @Nullable String mismatch(Ledger blank) {
    int suitable = 0;
    String reason = null;
    for (Demand demand : demands) {
      if (demand.mismatch() == null) {
        suitable++;
      } else if (reason == null || demand.mismatch().equals(Neutral.SMALL_CARDS)) {
        reason = demand.mismatch();
      }
    }
    if (suitable == 0) {
      return reason;
    }
    if (count > blank.size()) {
      return Neutral.FEWER_CARDS;
    }
    return suitable < count && !mayUseMig(blank) ? Neutral.FEWER_SUITABLE : null;
  }

  boolean mayUse(Card card) {
    return demands.get(card.index()).mismatch() == null && ids.accepts(card);
  }

  boolean mayUseMig(Ledger ledger) {
    for (int card = 0; card < demands.size(); card++) {
      if (ledger.card(card).isMig() && demands.get(card).mismatch() == null) {
        return true;
      }
    }
    return false;
  }

  /** The least that it needs of whichever cards it gets. */
  Need need(Ledger blank) {
    int memory = Integer.MAX_VALUE;
    int cores = Integer.MAX_VALUE;
    boolean whole = true;
    for (int index = 0; index < demands.size(); index++) {
      Demand demand = demands.get(index);
      Card card = blank.card(index);
      if (demand.mismatch() == null) {
        memory = Math.min(memory, demand.memory());
        cores = Math.min(cores, card.onOfferScale(demand.cores()));
        // One MIG card can be picked several times.
        whole &= !card.isMig() && (demand.memory() >= card.memory() || demand.isExclusiveOn(card));
      }
    }
    return new Need(whole ? count : 0, memory, cores);
  }
}
