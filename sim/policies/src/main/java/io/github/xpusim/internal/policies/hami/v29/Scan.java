package io.github.xpusim.internal.policies.hami.v29;

import io.github.xpusim.internal.policies.Packing;
import io.github.xpusim.internal.policies.hami.Amount;
import io.github.xpusim.internal.policies.hami.Card;
import io.github.xpusim.internal.policies.hami.CardOrder;
import io.github.xpusim.internal.policies.hami.CardState;
import io.github.xpusim.internal.policies.hami.Demand;
import io.github.xpusim.internal.policies.hami.Ledger;
import io.github.xpusim.internal.policies.hami.Mig;
import io.github.xpusim.internal.policies.hami.Nvidia;
import io.github.xpusim.internal.policies.hami.Pick;
import io.github.xpusim.internal.policies.hami.Placement;
import io.github.xpusim.internal.policies.hami.Want;
import io.github.xpusim.spi.Totals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One try of a pod on a node: each container in turn sorts the cards, scans them, and is charged.
 */
final class Scan {
  private final Ledger before;
  private final CardOrder order;
  private final NamespaceQuota quota;
  private final Totals used;
  private final List<Pick> picks = new ArrayList<>();
  private final int[] counts = new int[Code.ALL.size()];
  private Ledger ledger;

  /** How many of the picks the ledger holds. The last container's are never needed there. */
  private int charged;

  /** Where the present container's picks start. */
  private int first;

  private boolean migMightChange;

  Scan(Ledger ledger, Packing amongCards, NamespaceQuota quota, Totals used) {
    this.before = ledger;
    this.ledger = ledger;
    this.order = new CardOrder(ledger, amongCards);
    this.quota = quota;
    this.used = used;
  }

  /** Gives the next container its cards, and says whether that works. There is no going back. */
  boolean place(Want want, Terms terms) {
    first = picks.size();
    chargeUpTo(first);
    Arrays.fill(counts, 0);
    migMightChange = false;
    if (want.count() > ledger.size()) {
      return fail(Code.FEWER_CARDS);
    }
    sortFor(want);
    if (terms.isGated(ledger, order)) {
      return fail(Code.MODE);
    }
    walk(want, terms);
    int found = picks.size() - first;
    if (found < want.count()) {
      counts[Code.TOO_FEW.index()] = found == 0 ? 0 : terms.tooFew(found);
      return false;
    }
    if (found > want.count()) {
      List<Pick> own = picks.subList(first, picks.size());
      List<Pick> chosen = terms.choose(new ArrayList<>(own), want.count(), before);
      own.clear();
      picks.addAll(chosen);
    }
    return takeMigSlots();
  }

  Placement placement() {
    return Placement.of(picks, ledger);
  }

  /** How often the latest container met this code. */
  int count(Code code) {
    return counts[code.index()];
  }

  String reason() {
    int codes = 0;
    for (int code = 0; code < counts.length; code++) {
      codes |= counts[code] > 0 ? 1 << code : 0;
    }
    return Code.reason(codes);
  }

  /** Whether further bookings could shape or reorder the MIG cards so as to end the refusal. */
  boolean migMightChange() {
    return migMightChange;
  }

  String describeOrder() {
    return order.describe();
  }

  /**
   * Production quirk: a request counts only on cards whose type is its kind, so never on NVIDIA's.
   */
  private void sortFor(Want want) {
    for (int card = 0; card < ledger.size(); card++) {
      Demand demand = want.demands().get(card);
      Amount amount = demand.amount();
      CardState state = ledger.state(card);
      int memory = amount.memory() == 0 ? state.card().memory() : amount.memory();
      order.score(
          card,
          demand.match() == Demand.Match.EXACT
              ? state.score(1, amount.cores(), memory)
              : state.score(0, 0, 0));
    }
    order.sort();
  }

  private void walk(Want want, Terms terms) {
    boolean collects = terms.collects();
    int numa = 0;
    int turn = 0;
    while (turn < ledger.size() && (collects || picks.size() - first < want.count())) {
      CardState state = ledger.state(order.visited(turn++));
      Card card = state.card();
      Demand demand = want.demands().get(card.index());
      if (demand.match() == Demand.Match.NONE) {
        continue;
      }
      Code code = terms.objection(state, before.state(card.index()).tenants());
      if (code == null && demand.match() == Demand.Match.EXCLUDED) {
        code = Code.TYPE;
      } else if (code == null) {
        // Production quirk: while collecting, only the last NUMA node's picks survive.
        if (want.bindsNuma() && card.device().numa() != numa && picks.size() > first) {
          picks.subList(first, picks.size()).clear();
          counts[Code.NUMA.index()] += collects ? 0 : 1;
        }
        numa = card.device().numa();
        code = check(want, terms, demand, state);
      }
      if (code != null) {
        counts[code.index()]++;
      } else {
        picks.add(demand.pickOn(card.index()));
        // A MIG card is visited again until it fails.
        turn -= card.isMig() ? 1 : 0;
      }
    }
  }

  private @Nullable Code check(Want want, Terms terms, Demand demand, CardState state) {
    Card card = state.card();
    if (!want.ids().accepts(ledger, card.index())) {
      return Code.ID;
    }
    Code lack = lack(demand, terms, state);
    if (lack != Code.SPLIT && exceedsQuota(demand, card)) {
      return Code.QUOTA;
    }
    if (lack != null) {
      return lack;
    }
    if (card.isMig() && !Mig29.RULES.admits(state, demand.amount(), picks, first)) {
      migMightChange |=
          Mig29.RULES.mightAdmitOnceShaped(state, demand, want.count())
              || Mig.heldOnUnlikeCard(ledger, card, picks, first);
      return Code.OWN_RULE;
    }
    for (int i = 0; i < first && !want.followed().isEmpty(); i++) {
      if (picks.get(i).card() != card.index()) {
        return Code.OWN_RULE;
      }
    }
    return null;
  }

  /** The room that a card lacks for a demand, MIG slots aside; null if none. */
  static @Nullable Code lack(Demand demand, Terms terms, CardState state) {
    if (state.used() >= state.card().split()) {
      return Code.SPLIT;
    }
    if (state.freeMemory() < demand.memory()) {
      return Code.MEMORY;
    }
    int cores = terms.cores(state.card());
    if (cores < 0) {
      return null;
    }
    if (cores - state.usedCores() < demand.cores()) {
      return Code.CORES;
    }
    if (cores == 100 && demand.cores() == 100 && state.used() > 0) {
      return Code.EXCLUSIVE;
    }
    return state.usedCores() == cores && demand.cores() == 0 ? Code.CORES_EXHAUSTED : null;
  }

  /** Production quirk: while collecting, every pick so far counts, even beyond those wanted. */
  private boolean exceedsQuota(Demand demand, Card card) {
    if (quota.limit().equals(Totals.ZERO) || !card.kind().equals(Nvidia.KIND)) {
      return false;
    }
    Totals held = used.plus(Placement.totalsOf(picks, ledger));
    return quota.isExceededBy(held.memory() + demand.memory(), held.cores() + demand.cores());
  }

  private boolean takeMigSlots() {
    for (int i = first; i < picks.size(); i++) {
      int card = picks.get(i).card();
      if (ledger.card(card).isMig()) {
        chargeUpTo(i);
        Pick inSlot = Mig29.RULES.charge(ledger.state(card), picks.get(i));
        if (inSlot == null) {
          migMightChange = true;
          return fail(Code.NO_SLOT);
        }
        picks.set(i, inSlot);
      }
    }
    return true;
  }

  private boolean fail(Code only) {
    Arrays.fill(counts, 0);
    counts[only.index()] = 1;
    return false;
  }

  private void chargeUpTo(int end) {
    if (charged < end) {
      ledger = ledger.plus(picks.subList(charged, end));
      charged = end;
    }
  }
}
