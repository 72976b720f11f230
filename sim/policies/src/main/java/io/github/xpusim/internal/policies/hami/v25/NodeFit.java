package io.github.xpusim.internal.policies.hami.v25;

import io.github.xpusim.internal.policies.Packing;
import io.github.xpusim.internal.policies.hami.Amount;
import io.github.xpusim.internal.policies.hami.Card;
import io.github.xpusim.internal.policies.hami.CardOrder;
import io.github.xpusim.internal.policies.hami.CardState;
import io.github.xpusim.internal.policies.hami.Demand;
import io.github.xpusim.internal.policies.hami.Ledger;
import io.github.xpusim.internal.policies.hami.Mig;
import io.github.xpusim.internal.policies.hami.Pick;
import io.github.xpusim.internal.policies.hami.Placement;
import io.github.xpusim.internal.policies.hami.Want;
import io.github.xpusim.spi.Totals;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One try of a pod on a node: each container in turn sorts the cards, picks, and is charged. */
final class NodeFit {
  private final CardOrder order;
  private final List<Pick> picks = new ArrayList<>(2);
  private Ledger ledger;

  /** How many of the picks the ledger holds. The last container's are never needed there. */
  private int charged;

  private boolean mightChange;

  NodeFit(Ledger ledger, Packing amongCards) {
    this.ledger = ledger;
    this.order = new CardOrder(ledger, amongCards);
  }

  /** Gives the next container its cards; null if that works. There is no going back. */
  @Nullable Shortfall place(Want want) {
    chargeUpTo(picks.size());
    int first = picks.size();
    sortFor(want);
    Shortfall shortfall = pick(want, first);
    return shortfall != null ? shortfall : takeMigSlots(first);
  }

  /** This release has no quotas to count it against. */
  Placement placement() {
    return new Placement(picks, Totals.ZERO);
  }

  /** The order in which the latest container visited the cards. */
  String describeOrder() {
    return order.describe();
  }

  /** Whether further bookings could shape or reorder the MIG cards so as to end the shortfall. */
  boolean mightChange() {
    return mightChange;
  }

  private void sortFor(Want want) {
    for (int card = 0; card < ledger.size(); card++) {
      Amount amount = want.demands().get(card).amount();
      CardState state = ledger.state(card);
      // Production quirk: each card is scored as if it took the whole count, with uncapped cores.
      order.score(
          card, state.score(want.count(), amount.cores(), scoredMemory(amount, state.card())));
    }
    order.sort();
  }

  /** Production quirk: 1 to 99 percent count as nothing. */
  private static int scoredMemory(Amount amount, Card card) {
    int percent = amount.percent();
    return percent == 0 || percent == Amount.UNSET
        ? amount.memory()
        : card.memory() * (percent / 100);
  }

  private @Nullable Shortfall pick(Want want, int first) {
    Shortfall closest = Shortfall.IDS;
    int numa = 0;
    int turn = 0;
    while (turn < ledger.size()) {
      CardState state = ledger.state(order.visited(turn));
      Card card = state.card();
      if (!want.mayUse(ledger, card.index())) {
        turn++;
        continue;
      }
      if (want.bindsNuma() && card.device().numa() != numa && picks.size() > first) {
        picks.subList(first, picks.size()).clear();
        closest = Shortfall.NUMA;
      }
      numa = card.device().numa();
      Shortfall shortfall = filter(want, state, first);
      if (shortfall != null) {
        closest = closest.orCloser(shortfall);
        turn++;
        continue;
      }
      picks.add(want.demands().get(card.index()).pickOn(card.index()));
      if (picks.size() - first == want.count()) {
        return null;
      }
      closest = closest.orCloser(Shortfall.TOO_FEW);
      // A MIG card is visited again until it fails.
      turn += card.isMig() ? 0 : 1;
    }
    return closest;
  }

  private @Nullable Shortfall filter(Want want, CardState state, int first) {
    Card card = state.card();
    Demand demand = want.demands().get(card.index());
    Shortfall shortfall = Shortfall.of(demand, state);
    if (shortfall != null) {
      return want.followed().isEmpty() ? shortfall : Shortfall.SAME_CARD;
    }
    if (card.isMig() && !StrictMig.RULES.admits(state, demand.amount(), picks, first)) {
      mightChange |=
          StrictMig.RULES.mightAdmitOnceShaped(state, demand, want.count())
              || Mig.heldOnUnlikeCard(ledger, card, picks, first);
      return picks.size() > first ? Shortfall.MIG_SLOTS : Shortfall.MIG_SLOT;
    }
    for (int i = 0; i < first; i++) {
      Pick earlier = picks.get(i);
      if (earlier.card() != card.index() && want.followed().contains(earlier.container())) {
        return Shortfall.SAME_CARD;
      }
    }
    return null;
  }

  private @Nullable Shortfall takeMigSlots(int first) {
    for (int i = first; i < picks.size(); i++) {
      int card = picks.get(i).card();
      if (ledger.card(card).isMig()) {
        chargeUpTo(i);
        Pick inSlot = StrictMig.RULES.charge(ledger.state(card), picks.get(i));
        if (inSlot == null) {
          mightChange = true;
          return Shortfall.MIG_CHARGE;
        }
        picks.set(i, inSlot);
      }
    }
    return null;
  }

  private void chargeUpTo(int end) {
    if (charged < end) {
      ledger = ledger.plus(picks.subList(charged, end));
      charged = end;
    }
  }
}
