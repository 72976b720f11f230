package io.github.xpusim.internal.policies.hami.v29;

import io.github.xpusim.internal.policies.hami.Amount;
import io.github.xpusim.internal.policies.hami.Card;
import io.github.xpusim.internal.policies.hami.ClaimWriter;
import io.github.xpusim.internal.policies.hami.Demand;
import io.github.xpusim.internal.policies.hami.Installation;
import io.github.xpusim.internal.policies.hami.Ledger;
import io.github.xpusim.internal.policies.hami.SchedulerPolicy;
import io.github.xpusim.internal.policies.hami.VendorRules;
import io.github.xpusim.internal.policies.hami.Want;
import io.github.xpusim.internal.policies.sharing.Limits;
import io.github.xpusim.internal.policies.sharing.Neutral;
import io.github.xpusim.model.Pod;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Need;
import io.github.xpusim.spi.Outcome;
import io.github.xpusim.spi.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the claims of HAMi 2.9. */
final class Writer29 extends ClaimWriter {
  private static final String INIT_CONTAINERS =
      "HAMi 2.9 keeps an init container's cards for the pod's whole life, on top of those of its other containers.";

  private final @Nullable NamespaceQuota quota;

  /** What the webhook counts against the quota; null for a neutral request. */
  private @Nullable Totals written;

  Writer29(
      Installation installation, Request request, Ledger blank, @Nullable NamespaceQuota quota) {
    super(installation, request, blank);
    this.quota = quota;
  }

  /** Init containers come first, and the webhook leaves them alone. */
  @Override
  protected Outcome<Claim<Ledger>> asWritten(Pod pod) {
    for (Pod.Container container : pod.initContainers()) {
      Limits limits = new Limits(container.limits());
      VendorRules rules =
          installation.dialect().askedBy(vendor -> limits.small(vendor.names.count(), 0));
      if (rules == null) {
        kinds.add("");
      } else {
        int count = limits.small(rules.names.count(), 0);
        addWritten(
            rules,
            count,
            rules.read(limits, count, pod.annotations(), cautions),
            pod.annotations());
        cautions.add(INIT_CONTAINERS);
      }
    }
    if (quota != null && installation.nvidia() instanceof Nvidia29 nvidia) {
      written = nvidia.countedAtAdmission(pod);
    }
    return super.asWritten(pod);
  }

  @Override
  protected List<Integer> followed(Card card) {
    return IntStream.range(0, kinds.size())
        .filter(container -> !kinds.get(container).isEmpty())
        .boxed()
        .toList();
  }

  @Override
  protected Outcome<Claim<Ledger>> build(SchedulerPolicy policy, Map<String, String> annotations) {
    String never = codedMismatch();
    // Under a quota even a hopeless claim is granted, since the webhook may yet reject the pod.
    if (never != null && quota == null) {
      return Outcome.refused(never);
    }
    List<Terms> terms = new ArrayList<>();
    boolean steerable = false;
    for (Want want : wants) {
      Terms own =
          want.rules() instanceof Scanned vendor
              ? vendor.terms(want, blank, policy, annotations, cautions)
              : Terms.PLAIN;
      terms.add(own);
      steerable |= own.isSteerable();
    }
    Need need =
        never != null
            ? new Need(blank.size() + 1, -1, 0)
            : steerable ? wants.get(0).need(blank) : need();
    if (need.wholeCards() > blank.size() && quota == null) {
      return Outcome.refused(Neutral.FEWER_CARDS);
    }
    NamespaceQuota limits =
        quota == null
            ? NamespaceQuota.NONE
            : quota.asking(written != null ? written : translatedTotals());
    return Outcome.of(
        new Claim29(
            List.copyOf(wants),
            List.copyOf(terms),
            policy,
            limits,
            never,
            need,
            List.copyOf(cautions)));
  }

  /** The {@link #mismatch}, with the code that production gives for it on an empty node. */
  private @Nullable String codedMismatch() {
    String mismatch = mismatch();
    if (mismatch == null || blank.size() == 0) {
      return mismatch;
    }
    if (mismatch.equals(Neutral.FEWER_CARDS)) {
      return Code.FEWER_CARDS.after(mismatch);
    }
    if (mismatch.equals(Neutral.SMALL_CARDS)) {
      return Code.MEMORY.after(mismatch);
    }
    for (Want want : wants) {
      for (int card = 0; card < blank.size(); card++) {
        Demand demand = want.demands().get(card);
        if (demand.match() != Demand.Match.NONE && mismatch.equals(demand.mismatch())) {
          Code lack = Scan.lack(demand, Terms.PLAIN, blank.state(card));
          return (demand.match() == Demand.Match.EXCLUDED
                  ? Code.TYPE
                  : lack != null ? lack : Code.OWN_RULE)
              .after(mismatch);
        }
      }
    }
    return mismatch.equals(Neutral.FEWER_SUITABLE) ? Code.TOO_FEW.after(mismatch) : mismatch;
  }

  private Totals translatedTotals() {
    Totals sum = Totals.ZERO;
    for (Want want : wants) {
      Amount amount = want.demands().get(0).amount();
      if (want.count() == 1 && want.rules() instanceof Nvidia29) {
        sum = sum.plus(new Totals(amount.memory(), amount.cores()));
      }
    }
    return sum;
  }
}
