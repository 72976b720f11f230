package io.github.xpusim.internal.policies.hami.v29;

import io.github.xpusim.internal.policies.hami.Card;
import io.github.xpusim.internal.policies.hami.CardOrder;
import io.github.xpusim.internal.policies.hami.Demand;
import io.github.xpusim.internal.policies.hami.Ledger;
import io.github.xpusim.internal.policies.hami.Pick;
import io.github.xpusim.internal.policies.hami.Want;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * The scan of Ascend cards, which keeps a container on one network where it can.
 *
 * @param soft whether the pod asks for a soft share
 * @param paired whether the cards come in modules of two
 */
record AscendTerms(
    Want want,
    boolean soft,
    boolean paired,
    boolean collects,
    boolean isSteerable,
    float fixedBonus)
    implements Terms {
  static final float WEIGHT = 10;

  /** Only a request for less than the pool's first card must agree with the node on softness. */
  @Override
  public boolean isGated(Ledger ledger, CardOrder order) {
    for (int turn = ledger.size() - 1; turn >= 0; turn--) {
      Card card = ledger.card(order.visited(turn));
      Demand demand = want.demands().get(card.index());
      if (demand.match() != Demand.Match.NONE) {
        int memory = demand.amount().memory();
        return soft != Ascend29.isSoft(card) && memory > 0 && memory < card.memory();
      }
    }
    return false;
  }

  @Override
  public int cores(Card card) {
    return soft ? 100 : card.cores();
  }

  /** Production quirk: where modules or cards of the very chip run out, it succeeds with fewer. */
  @Override
  public List<Pick> choose(List<Pick> picks, int count, Ledger before) {
    if (count == 1) {
      return picks.subList(0, 1);
    }
    List<Pick> chosen = new ArrayList<>();
    if (paired) {
      for (List<Pick> module : Groups.of(picks, pick -> module(before.card(pick.card())))) {
        if (module.size() == 2 && chosen.size() < count) {
          chosen.addAll(module);
        }
      }
      return chosen;
    }
    picks.removeIf(pick -> want.demands().get(pick.card()).match() != Demand.Match.EXACT);
    List<List<Pick>> networks = Groups.of(picks, pick -> Groups.network(before, pick.card()));
    networks.sort(Comparator.comparingInt(network -> -network.size()));
    networks.forEach(chosen::addAll);
    return chosen.subList(0, Math.min(count, chosen.size()));
  }

  private static int module(Card card) {
    return Objects.requireNonNullElse(card.device().registration().index(), card.index()) / 2;
  }

  /** Production quirk: it is added under spread too, where it counts against the node. */
  @Override
  public float bonus(Ledger before, List<Pick> picks) {
    if (fixedBonus == 0) {
      return 0;
    }
    float sum = 0;
    for (List<Pick> container : Groups.of(picks, Pick::container)) {
      int largest = 0;
      for (List<Pick> network : Groups.of(container, pick -> Groups.network(before, pick.card()))) {
        if (Groups.network(before, network.get(0).card()) == Groups.NO_NETWORK) {
          return 0;
        }
        largest = Math.max(largest, network.size());
      }
      sum += (float) largest / (float) container.size();
    }
    return WEIGHT * sum;
  }
}
