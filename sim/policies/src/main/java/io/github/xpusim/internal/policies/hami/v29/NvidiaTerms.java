package io.github.xpusim.internal.policies.hami.v29;

import io.github.xpusim.internal.policies.Vendors;
import io.github.xpusim.internal.policies.hami.CardState;
import io.github.xpusim.internal.policies.hami.Ledger;
import io.github.xpusim.internal.policies.hami.PairScores;
import io.github.xpusim.internal.policies.hami.Pick;
import io.github.xpusim.internal.policies.hami.SchedulerPolicy;
import io.github.xpusim.internal.policies.hami.Tenants;
import io.github.xpusim.model.Node;
import io.github.xpusim.spi.Notes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The scan of NVIDIA cards: unhealthy ones are left out, and topology-aware goes by pair scores.
 *
 * @param collects whether the GPU policy is topology-aware
 */
record NvidiaTerms(boolean collects, int wanted) implements Terms {

  /** Tells of the nodes that have no pair scores, where that can matter. */
  static void review(List<Node> nodes, SchedulerPolicy policy, Notes notes) {
    List<PairScores> scores =
        nodes.stream()
            .filter(node -> node.vendor().equals(Vendors.NVIDIA) && node.devices().size() > 1)
            .map(PairScores::of)
            .toList();
    boolean topology = policy.gpu().equals(SchedulerPolicy.TOPOLOGY_AWARE);
    long missing = scores.stream().filter(PairScores::areMissing).count();
    if (missing > 0 && (topology || missing < scores.size())) {
      notes.warn(
          "%s of the NVIDIA nodes have no pair scores (%s). Under topology-aware HAMi can start a"
                  .formatted(missing, PairScores.ANNOTATION)
              + " container that asks for several cards there with none. Run the device plugin with ENABLE_TOPOLOGY_SCORE=true.");
    }
    if (topology && scores.stream().anyMatch(PairScores::areAssumed)) {
      notes.assume(
          "On nodes that the scenario describes without the annotation "
              + PairScores.ANNOTATION
              + ", all NVIDIA cards are taken to be linked equally well, so topology-aware chooses as spread does.");
    }
  }

  @Override
  public @Nullable Code objection(CardState state, Tenants tenants) {
    return state.card().device().registration().healthy() ? null : Code.NOT_HEALTHY;
  }

  @Override
  public boolean isSteerable() {
    return collects && wanted > 1;
  }

  @Override
  public List<Pick> choose(List<Pick> picks, int count, Ledger before) {
    PairScores pairs = before.pairs();
    if (pairs.areAssumed()) {
      return picks.subList(0, count);
    }
    if (count == 1) {
      return List.of(worstLinked(picks, pairs));
    }
    BestLinked search = new BestLinked(picks, pairs, count);
    search.extend(0, 0);
    return search.best;
  }

  /** A lone card is the one that is least missed by later requests for several. */
  private static Pick worstLinked(List<Pick> picks, PairScores pairs) {
    Pick worst = picks.get(0);
    long least = Long.MAX_VALUE;
    for (Pick pick : picks) {
      long sum = 0;
      for (Pick other : picks) {
        sum += pairs.between(pick.card(), other.card());
      }
      if (sum < least) {
        least = sum;
        worst = pick;
      }
    }
    return worst;
  }

  /**
   * Tries the subsets in lexicographic order. Production quirk: if none scores above 0, none is
   * taken.
   */
  private static final class BestLinked {
    private final List<Pick> picks;
    private final PairScores pairs;
    private final int count;
    private final List<Pick> held = new ArrayList<>();
    private List<Pick> best = List.of();
    private long most;

    BestLinked(List<Pick> picks, PairScores pairs, int count) {
      this.picks = picks;
      this.pairs = pairs;
      this.count = count;
    }

    void extend(int from, long sum) {
      if (held.size() == count) {
        if (sum > most) {
          most = sum;
          best = List.copyOf(held);
        }
        return;
      }
      for (int next = from; next + count - held.size() <= picks.size(); next++) {
        long added = 0;
        for (Pick earlier : held) {
          added += pairs.between(earlier.card(), picks.get(next).card());
        }
        held.add(picks.get(next));
        extend(next + 1, sum + added);
        held.remove(held.size() - 1);
      }
    }
  }
}
