package io.github.xpusim.internal.policies.hami;

import io.github.xpusim.internal.policies.sharing.Neutral;
import io.github.xpusim.spi.Need;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One container's request on one kind of node.
 *
 * @param demands by card index
 * @param followed the positions of the earlier containers on whose card it must stay
 */
public record Want(
    VendorRules rules,
    int count,
    List<Demand> demands,
    IdSelector ids,
    boolean bindsNuma,
    List<Integer> followed) {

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

  public boolean mayUse(Ledger node, int card) {
    return demands.get(card).mismatch() == null && ids.accepts(node, card);
  }

  /** Whether it must follow earlier containers, and none of them has changed this card. */
  public boolean strays(CardState beforePod, CardState now) {
    return !followed.isEmpty() && now.used() == beforePod.used();
  }

  public boolean mayUseMig(Ledger ledger) {
    for (int card = 0; card < demands.size(); card++) {
      if (ledger.card(card).isMig() && demands.get(card).mismatch() == null) {
        return true;
      }
    }
    return false;
  }

  /** The least that it needs of whichever cards it gets. */
  public Need need(Ledger blank) {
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

  /** Whether it is charged the same on whichever cards it gets. */
  public boolean isUniform() {
    Demand first = null;
    for (Demand demand : demands) {
      if (demand.mismatch() == null && first == null) {
        first = demand;
      } else if (demand.mismatch() == null
          && first != null
          && (demand.memory() != first.memory() || demand.cores() != first.cores())) {
        return false;
      }
    }
    return true;
  }

  public static boolean nameCards(List<Want> wants) {
    for (Want want : wants) {
      if (!want.ids.ids().isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** What each asks of the first card that suits it. */
  public static String describe(List<Want> wants) {
    StringJoiner text = new StringJoiner("; ");
    for (Want want : wants) {
      want.demands.stream()
          .filter(demand -> demand.mismatch() == null)
          .findFirst()
          .ifPresent(demand -> text.add(demand.pick().describe(want.count, want.rules.kind)));
    }
    return text.toString();
  }
}
