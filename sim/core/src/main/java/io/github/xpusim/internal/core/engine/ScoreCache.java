package io.github.xpusim.internal.core.engine;

import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Outcome;
import java.util.ArrayList;
import java.util.List;

/**
 * For searches that must look at many nodes: it keeps a claim's score on each, and asks the
 * allocator again only where the ledger has changed.
 */
final class ScoreCache {
  static final double NO_FIT = Double.NEGATIVE_INFINITY;

  private static final int MOST_SCORES = 2 << 20;
  private static final int SEARCHES_BEFORE_KEEPING = 3;

  /** One claim's scores, by the allocator's books alone, each with the stamp of its ledger. */
  static final class Scores<L> {
    private final Candidate<L> candidate;
    private final double[] values;
    private final long[] stamps;

    private Scores(Candidate<L> candidate) {
      this.candidate = candidate;
      this.values = new double[candidate.group.hosts.size()];
      this.stamps = new long[values.length];
    }

    double of(int member) {
      NodeGroup<L> group = candidate.group;
      if (stamps[member] != group.stamp(member)) {
        stamps[member] = group.stamp(member);
        L ledger = group.ledger(group.hosts.get(member));
        values[member] =
            candidate.claim.fit(ledger) instanceof Outcome.Granted<Booking<L>> granted
                ? Math.max(-Double.MAX_VALUE, candidate.claim.score(ledger, granted.value()))
                : NO_FIT;
      }
      return values[member];
    }
  }

  private final List<Candidate<?>> kept = new ArrayList<>();
  private long size;

  /** Gives a claim its scores once it has come back, unless a quota can change them all at once. */
  <L> void searching(Candidate<L> candidate) {
    if (candidate.scores != null
        || candidate.namespace != null
        || ++candidate.searches < SEARCHES_BEFORE_KEEPING) {
      return;
    }
    if (size > MOST_SCORES) {
      kept.forEach(other -> other.scores = null);
      kept.clear();
      size = 0;
    }
    candidate.scores = new Scores<>(candidate);
    kept.add(candidate);
    size += candidate.group.hosts.size();
  }
}
