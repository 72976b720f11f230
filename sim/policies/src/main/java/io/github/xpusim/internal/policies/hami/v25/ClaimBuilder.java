package io.github.xpusim.internal.policies.hami.v25;

import io.github.xpusim.internal.policies.hami.Card;
import io.github.xpusim.internal.policies.hami.ClaimWriter;
import io.github.xpusim.internal.policies.hami.Installation;
import io.github.xpusim.internal.policies.hami.Ledger;
import io.github.xpusim.internal.policies.hami.SchedulerPolicy;
import io.github.xpusim.internal.policies.hami.VendorRules;
import io.github.xpusim.internal.policies.sharing.Neutral;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Need;
import io.github.xpusim.spi.Outcome;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the claims of HAMi 2.5, which ignores init containers. */
final class ClaimBuilder extends ClaimWriter {
  static final String METAX_WHOLE = "Metax";

  ClaimBuilder(Installation installation, Request request, Ledger blank) {
    super(installation, request, blank);
  }

  @Override
  protected List<Integer> followed(Card card) {
    return IntStream.range(0, kinds.size())
        .filter(container -> kinds.get(container).equals(card.type()))
        .boxed()
        .toList();
  }

  @Override
  protected @Nullable String keptOff(VendorRules rules, Card card) {
    int first = kinds.indexOf(card.type());
    return rules.keepsPodOnOneCard() && first >= 0 && kinds.lastIndexOf("") > first
        ? "HAMi refuses a pod with a container without cards between two that must share a card"
        : null;
  }

  @Override
  protected Outcome<Claim<Ledger>> build(SchedulerPolicy policy, Map<String, String> annotations) {
    String mismatch = mismatch();
    if (mismatch != null) {
      return Outcome.refused(mismatch);
    }
    Need need = need();
    return need.wholeCards() > blank.size()
        ? Outcome.refused(Neutral.FEWER_CARDS)
        : Outcome.of(
            new PodClaim(List.copyOf(wants), policy, topologyEntry(), need, List.copyOf(cautions)));
  }

  /** Production quirk: each later container without cards counts as one more Metax card. */
  private int topologyEntry() {
    int entry = 0;
    int next = 0;
    for (String kind : kinds) {
      if (kind.isEmpty()) {
        entry += entry > 0 ? 1 : 0;
      } else {
        int count = wants.get(next++).count();
        entry += kind.equals(METAX_WHOLE) ? count : 0;
      }
    }
    return entry;
  }
}
