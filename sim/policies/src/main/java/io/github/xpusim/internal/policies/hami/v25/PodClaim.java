package io.github.xpusim.internal.policies.hami.v25;

import io.github.xpusim.internal.policies.hami.CardState;
import io.github.xpusim.internal.policies.hami.Demand;
import io.github.xpusim.internal.policies.hami.Ledger;
import io.github.xpusim.internal.policies.hami.MetaxTopology;
import io.github.xpusim.internal.policies.hami.SchedulerPolicy;
import io.github.xpusim.internal.policies.hami.Want;
import io.github.xpusim.internal.policies.sharing.OtherChoices;
import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Need;
import io.github.xpusim.spi.Outcome;
import io.github.xpusim.spi.Ranking;
import io.github.xpusim.spi.Reasoning;
import java.util.List;
import java.util.StringJoiner;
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
    int topology = topologyScore(ledger);
    return policy.signed(topology > 0 ? (float) topology : ledger.score());
  }

  /**
   * If above 0, the score that replaces a Metax node's own; only the exact policy words get one.
   * Production quirk: spread still takes the lowest, and so prefers the worst interconnect.
   */
  private int topologyScore(Ledger ledger) {
    if (topologyEntry == 0) {
      return 0;
    }
    MetaxTopology topology = ledger.topology();
    return switch (policy.node()) {
      case SchedulerPolicy.BINPACK ->
          MetaxTopology.LOSSLESS
              - topology.losses().getOrDefault(topologyEntry, MetaxTopology.LOSSLESS);
      case SchedulerPolicy.SPREAD -> topology.scores().getOrDefault(topologyEntry, 0);
      default -> 0;
    };
  }

  @Override
  public String describe() {
    return Want.describe(wants);
  }

  @Override
  public Reasoning explain(Ledger ledger, Booking<Ledger> booking) {
    NodeFit fit = new NodeFit(ledger, policy.amongCards());
    StringJoiner orders = new StringJoiner("; then ");
    for (Want want : wants) {
      fit.place(want);
      orders.add(fit.describeOrder());
    }
    int topology = topologyScore(ledger);
    String score =
        topology > 0
            ? "Metax topology for " + topologyEntry + " cards = " + topology
            : ledger.describeScore();
    return new Reasoning(policy.describe(), score, orders.toString());
  }

  @Override
  public @Nullable Ranking<Ledger> ranking() {
    return topologyEntry > 0 ? null : policy.ranking();
  }

  @Override
  public boolean namesCards() {
    return Want.nameCards(wants);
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
      boolean strays = want.strays(before.state(card), state);
      return want.mayUse(before, card) && !strays && Shortfall.of(demand, state) == null
          ? state.plus(demand.pickOn(card))
          : null;
    }
  }
}
