package io.github.xpusim.internal.policies.hami.v25;

import io.github.xpusim.internal.policies.Packing;
import io.github.xpusim.internal.policies.hami.CardState;
import io.github.xpusim.internal.policies.hami.Ledger;
import io.github.xpusim.internal.policies.hami.SchedulerPolicy;
import io.github.xpusim.internal.policies.sharing.OtherChoices;
import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Need;
import io.github.xpusim.spi.Outcome;
import io.github.xpusim.spi.Ranking;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pod that asks for cards, on one kind of node.
 *
 * @param wants its containers that ask for cards, in order
 * @param topologyEntry which entry of a Metax node's topology scores it; 0 if none does
 */
record PodClaim(
    List<Want> wants, SchedulerPolicy policy, int topologyEntry, Need need, List<String> cautions)
    implements Claim<Ledger> {

  @Override
  public Outcome<Booking<Ledger>> fit(Ledger ledger) {
    NodeFit fit = new NodeFit(ledger, policy.amongCards());
    for (int i = 0; i < wants.size(); i++) {
      Shortfall shortfall = fit.place(wants.get(i));
      if (shortfall != null) {
        boolean mightChange = i == 0 ? fit.mightChange() : mightFitOtherwise(ledger);
        return mightChange
            ? Outcome.refusedForNow(shortfall.reason)
            : Outcome.refused(shortfall.reason);
      }
    }
    return Outcome.of(fit.placement());
  }

  @Override
  public double score(Ledger ledger, Booking<Ledger> booking) {
    float score =
        topologyEntry > 0 ? MetaxWhole.score(ledger, policy.node(), topologyEntry) : ledger.score();
    return policy.amongNodes() == Packing.BINPACK ? score : 0.0 - score;
  }

  @Override
  public @Nullable Ranking<Ledger> ranking() {
    if (topologyEntry > 0) {
      return null;
    }
    return policy.amongNodes() == Packing.BINPACK ? Ledger.FULLEST_FIRST : Ledger.EMPTIEST_FIRST;
  }

  @Override
  public boolean namesCards() {
    for (Want want : wants) {
      if (!want.ids().ids().isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** Whether a later container's failure may be down to the cards that the earlier ones chose. */
  private boolean mightFitOtherwise(Ledger ledger) {
    boolean mig = false;
    for (Want want : wants) {
      NodeFit alone = new NodeFit(ledger, policy.amongCards());
      if (alone.place(want) != null && !alone.mightChange()) {
        return false;
      }
      mig |= want.mayUseMig(ledger);
    }
    return mig || OtherChoices.mightFit(new Containers(wants, ledger), ledger.states());
  }

  private record Containers(List<Want> wants, Ledger before)
      implements OtherChoices.Containers<CardState> {
    @Override
    public int size() {
      return wants.size();
    }

    @Override
    public int count(int container) {
      return wants.get(container).count();
    }

    @Override
    public @Nullable CardState take(int container, int card, CardState state) {
      Want want = wants.get(container);
      Demand demand = want.demands().get(card);
      boolean strays = !want.followed().isEmpty() && state.used() == before.state(card).used();
      return want.mayUse(state.card()) && !strays && demand.shortfallOn(state) == null
          ? state.plus(demand.pick())
          : null;
    }
  }
}
