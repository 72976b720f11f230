package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.random.Draws;
import io.github.xpusim.model.Job;
import io.github.xpusim.spi.Ties;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The best placements offered so far for one job: by score within a realm, then by the tie rule.
 */
final class Contest {
  private final boolean drawsTies;
  private final long seed;
  private final @Nullable Placement<?>[] best;
  private final double[] scores;
  private long jobDraw;

  Contest(Fleet fleet, Ties ties, long seed) {
    this.drawsTies = ties == Ties.RANDOM;
    this.seed = seed;
    this.best = new Placement<?>[fleet.realms()];
    this.scores = new double[fleet.realms()];
  }

  void begin(Job job) {
    Arrays.fill(best, null);
    jobDraw = drawsTies ? Draws.bits(seed, "ties", Draws.key(job.id())) : 0;
  }

  /** Whether ties are drawn for each job, and so do not follow the hosts' ranks. */
  boolean drawsTies() {
    return drawsTies;
  }

  /** Whether the first host would win a tie against the second. */
  boolean precedes(Host host, Host other) {
    return drawsTies
        ? Draws.bits(jobDraw, "node", host.node.position())
            < Draws.bits(jobDraw, "node", other.node.position())
        : host.rank < other.rank;
  }

  /** The least score with which a node of this realm could still win. */
  double bar(int realm) {
    return best[realm] == null ? Double.NEGATIVE_INFINITY : scores[realm];
  }

  /** Whether this host, with this score, would be the best of its realm so far. */
  boolean wouldLead(Host host, double score) {
    int realm = host.group.realm;
    Placement<?> leader = best[realm];
    return leader == null
        || score > scores[realm]
        || (score == scores[realm] && precedes(host, leader.host()));
  }

  void offer(Placement<?> placement, double score) {
    if (wouldLead(placement.host(), score)) {
      best[placement.host().group.realm] = placement;
      scores[placement.host().group.realm] = score;
    }
  }

  @Nullable Placement<?> winner() {
    Placement<?> winner = null;
    for (Placement<?> placement : best) {
      if (placement != null && (winner == null || precedes(placement.host(), winner.host()))) {
        winner = placement;
      }
    }
    return winner;
  }
}
