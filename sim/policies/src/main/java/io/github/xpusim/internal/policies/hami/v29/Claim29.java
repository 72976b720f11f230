package io.github.xpusim.internal.policies.hami.v29;

import io.github.xpusim.internal.policies.hami.CardState;
import io.github.xpusim.internal.policies.hami.Demand;
import io.github.xpusim.internal.policies.hami.Ledger;
import io.github.xpusim.internal.policies.hami.Pick;
import io.github.xpusim.internal.policies.hami.Placement;
import io.github.xpusim.internal.policies.hami.SchedulerPolicy;
import io.github.xpusim.internal.policies.hami.Want;
import io.github.xpusim.internal.policies.sharing.OtherChoices;
import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Need;
import io.github.xpusim.spi.Outcome;
import io.github.xpusim.spi.Quota;
import io.github.xpusim.spi.Ranking;
import io.github.xpusim.spi.Reasoning;
import io.github.xpusim.spi.Totals;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A pod that asks for cards, on one kind of node.
 *
 * @param wants its containers that ask for cards, init containers first
 * @param terms one for each of them
 * @param never why no such node can take it, if that is so
 */
record Claim29(
    List<Want> wants,
    List<Terms> terms,
    SchedulerPolicy policy,
    NamespaceQuota limits,
    @Nullable String never,
    Need need,
    List<String> cautions)
    implements Claim<Ledger>, Quota<Ledger> {

  @Override
  public Outcome<Booking<Ledger>> fit(Ledger ledger) {
    return fit(ledger, Totals.ZERO);
  }

  @Override
  public Outcome<Booking<Ledger>> fit(Ledger ledger, Totals used) {
    if (never != null) {
      return Outcome.refused(never);
    }
    Scan scan = scan(ledger, used);
    for (int i = 0; i < wants.size(); i++) {
      if (!scan.place(wants.get(i), terms.get(i))) {
        boolean mightChange =
            i == 0
                ? mightChange(scan, wants.get(0), ledger)
                : mightFitOtherwise(scan, ledger, used);
        return mightChange ? Outcome.refusedForNow(scan.reason()) : Outcome.refused(scan.reason());
      }
    }
    return Outcome.of(scan.placement());
  }

  /** The codes of the first container that fails. */
  Map<String, Integer> codes(Ledger ledger, Totals used) {
    Map<String, Integer> codes = new TreeMap<>();
    Scan scan = scan(ledger, used);
    for (int i = 0; i < wants.size(); i++) {
      if (!scan.place(wants.get(i), terms.get(i))) {
        Code.ALL.stream()
            .filter(code -> scan.count(code) > 0)
            .forEach(code -> codes.put(code.word, scan.count(code)));
        break;
      }
    }
    return codes;
  }

  private Scan scan(Ledger ledger, Totals used) {
    return new Scan(ledger, policy.amongCards(), limits, used);
  }

  @Override
  public double score(Ledger ledger, Booking<Ledger> booking) {
    return policy.signed(ledger.score() + bonus(ledger, booking));
  }

  private float bonus(Ledger ledger, Booking<Ledger> booking) {
    float fixed = fixedBonus();
    if (!Float.isNaN(fixed)) {
      return fixed;
    }
    float sum = 0;
    Set<String> kinds = new HashSet<>();
    for (int i = 0; i < wants.size(); i++) {
      String kind = wants.get(i).rules().kind;
      if (kinds.add(kind)) {
        sum += terms.get(i).bonus(ledger, picksOf(kind, (Placement) booking));
      }
    }
    return sum;
  }

  private List<Pick> picksOf(String kind, Placement placement) {
    List<Pick> picks = new ArrayList<>();
    for (Want want : wants) {
      for (Pick pick : placement.picks()) {
        if (want.rules().kind.equals(kind)
            && pick.container() == want.demands().get(0).pick().container()) {
          picks.add(pick);
        }
      }
    }
    return picks;
  }

  private float fixedBonus() {
    float sum = 0;
    for (int i = 0; i < terms.size(); i++) {
      sum += terms.get(i).fixedBonus();
    }
    return sum;
  }

  @Override
  public @Nullable Ranking<Ledger> ranking() {
    return Float.isNaN(fixedBonus()) ? null : policy.ranking();
  }

  @Override
  public double ceiling(double key) {
    return policy.signed((float) policy.signed(key) + fixedBonus());
  }

  @Override
  public boolean namesCards() {
    return Want.nameCards(wants);
  }

  @Override
  public @Nullable Quota<Ledger> quota() {
    return limits.limit().equals(Totals.ZERO) ? null : this;
  }

  @Override
  public String namespace() {
    return limits.namespace();
  }

  @Override
  public @Nullable String rejection(Totals used) {
    return limits.rejection(used);
  }

  @Override
  public String describe() {
    return Want.describe(wants);
  }

  @Override
  public Reasoning explain(Ledger ledger, Booking<Ledger> booking) {
    Scan scan = scan(ledger, Totals.ZERO);
    StringJoiner orders = new StringJoiner("; then ");
    for (int i = 0; i < wants.size(); i++) {
      scan.place(wants.get(i), terms.get(i));
      orders.add(
          scan.describeOrder()
              + (terms.get(i).collects()
                  ? ", choosing among all that pass by the vendor's rule"
                  : ""));
    }
    float bonus = bonus(ledger, booking);
    String sum =
        bonus == 0 ? "" : ", plus the vendor's bonus " + bonus + " = " + (ledger.score() + bonus);
    return new Reasoning(policy.describe(), ledger.describeScore() + sum, orders.toString());
  }

  /** The quota and the Ascend gate depend on the order of cards, where those are unalike. */
  private static boolean mightChange(Scan failed, Want want, Ledger ledger) {
    if (failed.count(Code.MODE) > 0) {
      return ledger.states().stream().map(state -> state.card().memory()).distinct().count() > 1;
    }
    return failed.migMightChange()
        || (failed.count(Code.QUOTA) > 0 && want.count() > 1 && !want.isUniform());
  }

  /** Whether a later container's failure may be down to the cards that the earlier ones chose. */
  private boolean mightFitOtherwise(Scan failed, Ledger ledger, Totals used) {
    boolean steerable = false;
    boolean uniform = true;
    for (int i = 0; i < wants.size(); i++) {
      Want want = wants.get(i);
      Scan alone = scan(ledger, used);
      if (!alone.place(want, terms.get(i)) && !mightChange(alone, want, ledger)) {
        return false;
      }
      steerable |= want.mayUseMig(ledger) || terms.get(i).isSteerable();
      uniform &= want.isUniform();
    }
    boolean overQuota = uniform && failed.count(Code.QUOTA) > 0;
    return steerable
        || (!overQuota && OtherChoices.mightFit(new Containers(this, ledger), ledger.states()));
  }

  private record Containers(Claim29 pod, Ledger before)
      implements OtherChoices.Containers<CardState> {
    @Override
    public int size() {
      return pod.wants.size();
    }

    @Override
    public int count(int container) {
      return pod.wants.get(container).count();
    }

    @Override
    public @Nullable CardState take(int container, int card, CardState state) {
      Want want = pod.wants.get(container);
      Terms terms = pod.terms.get(container);
      Demand demand = want.demands().get(card);
      CardState was = before.state(card);
      boolean passes =
          want.mayUse(before, card)
              && terms.objection(state, was.tenants()) == null
              && Scan.lack(demand, terms, state) == null;
      return passes && !want.strays(was, state) ? state.plus(demand.pickOn(card)) : null;
    }
  }
}
