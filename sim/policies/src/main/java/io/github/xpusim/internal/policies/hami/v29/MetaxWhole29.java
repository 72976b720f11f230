package io.github.xpusim.internal.policies.hami.v29;

import io.github.xpusim.internal.policies.hami.Ledger;
import io.github.xpusim.internal.policies.hami.MetaxTopology;
import io.github.xpusim.internal.policies.hami.MetaxWhole;
import io.github.xpusim.internal.policies.hami.Pick;
import io.github.xpusim.internal.policies.hami.SchedulerPolicy;
import io.github.xpusim.internal.policies.hami.Want;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Whole Metax cards in 2.9, whose node's topology annotation gives a bonus. */
final class MetaxWhole29 extends MetaxWhole implements Scanned {
  MetaxWhole29(String countName) {
    super("Metax-GPU", countName);
  }

  @Override
  public Terms terms(
      Want want,
      Ledger blank,
      SchedulerPolicy policy,
      Map<String, String> annotations,
      Set<String> cautions) {
    return switch (policy.node()) {
      case SchedulerPolicy.BINPACK -> new Bonus(MetaxTopology.LOSSES, MetaxTopology::losses);
      case SchedulerPolicy.SPREAD -> new Bonus(MetaxTopology.SCORES, MetaxTopology::scores);
      default -> Terms.PLAIN;
    };
  }

  private record Bonus(String annotation, Function<MetaxTopology, Map<Integer, Integer>> table)
      implements Terms {
    @Override
    public float fixedBonus() {
      return Float.NaN;
    }

    /** Production quirk: a missing entry counts as 0, which is the best there is. */
    @Override
    public float bonus(Ledger before, List<Pick> picks) {
      return before.node().annotations().containsKey(annotation)
          ? (float)
              (MetaxTopology.LOSSLESS
                  - table.apply(before.topology()).getOrDefault(picks.size(), 0))
          : 0;
    }
  }
}
