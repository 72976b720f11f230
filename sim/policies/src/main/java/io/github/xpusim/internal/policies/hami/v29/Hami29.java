package io.github.xpusim.internal.policies.hami.v29;

import io.github.xpusim.internal.policies.hami.ClaimWriter;
import io.github.xpusim.internal.policies.hami.Hami;
import io.github.xpusim.internal.policies.hami.Installation;
import io.github.xpusim.internal.policies.hami.Ledger;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Pod;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.Outcome;
import io.github.xpusim.spi.Totals;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** HAMi 2.9. */
public final class Hami29 extends Hami {
  private final Map<String, Totals> quotas;
  private final List<Scanned> vendors;

  Hami29(Installation installation, Map<String, Totals> quotas) {
    super(installation);
    this.quotas = quotas;
    this.vendors =
        installation.dialect().vendors().stream()
            .filter(Scanned.class::isInstance)
            .map(Scanned.class::cast)
            .toList();
  }

  @Override
  public Set<String> limitedNamespaces() {
    return quotas.keySet();
  }

  @Override
  protected ClaimWriter writer(Request request, Ledger blank) {
    return new Writer29(installation, request, blank, quotaOf(request));
  }

  @Override
  public Outcome<Claim<Ledger>> claim(Request request, Ledger blank) {
    Outcome<Claim<Ledger>> claim = super.claim(request, blank);
    Pod pod = request.pod();
    if (claim instanceof Outcome.Refused<Claim<Ledger>> refused
        && refused.kind() == Outcome.Refusal.REJECTED) {
      return claim;
    }
    for (int i = 0; pod != null && i < vendors.size(); i++) {
      String crash = vendors.get(i).crashOn(pod);
      if (crash != null) {
        return Outcome.refused(crash);
      }
    }
    NamespaceQuota quota = quotaOf(request);
    return quota != null
            && claim instanceof Outcome.Granted<Claim<Ledger>> granted
            && granted.value().quota() == null
        ? Outcome.of(new Unbooked(granted.value(), quota))
        : claim;
  }

  /**
   * The count of each code with which production refuses the request on this node; none if it fits.
   */
  public Map<String, Integer> codes(Request request, Ledger ledger, Totals used) {
    Pod pod = request.pod();
    NamespaceQuota quota = Objects.requireNonNullElse(quotaOf(request), NamespaceQuota.NONE);
    return pod != null
            && new Writer29(installation, request, ledger, quota).asWritten(pod)
                instanceof Outcome.Granted<Claim<Ledger>> granted
            && granted.value() instanceof Claim29 claim
        ? claim.codes(ledger, used)
        : Map.of();
  }

  /** A node's score as production has it, from the one that the engine maximises. */
  public static float productionScore(Claim<?> claim, double score) {
    return (float) (claim instanceof Claim29 pod ? pod.policy().signed(score) : score);
  }

  /**
   * Pair scores are not listed: they name cards, so would make every node unalike, and are read
   * from each ledger.
   */
  @Override
  public Set<String> labelsRead() {
    Set<String> keys = new TreeSet<>(super.labelsRead());
    keys.add(Ascend29.NODE_IS_SOFT);
    return keys;
  }

  @Override
  public void review(List<Node> nodes, Notes notes) {
    super.review(nodes, notes);
    NvidiaTerms.review(nodes, installation.policy(), notes);
  }

  private @Nullable NamespaceQuota quotaOf(Request request) {
    Pod pod = request.pod();
    String namespace = pod == null ? "default" : pod.namespace();
    Totals limit = quotas.get(namespace);
    return limit == null ? null : new NamespaceQuota(namespace, limit, Totals.ZERO);
  }
}
