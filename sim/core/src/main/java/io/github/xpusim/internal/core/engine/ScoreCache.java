package io.github.xpusim.internal.core.engine;

import java.util.ArrayList;
import java.util.List;

/**
 * For searches that must look at many nodes: it keeps a claim's score on each, and asks the
 * allocator again only where the node has changed.
 */
final class ScoreCache {
  static final double NO_FIT = Double.NEGATIVE_INFINITY;

  private static final int MOST_SCORES = 2 << 20;

  /** One claim's scores, each with the stamp that its host had. */
  static final class Scores<L> {
    private final Candidate<L> candidate;
    private final NodeGroup<L> group;
    private final double[] values;
    private final long[] stamps;
    private double whenUnused = Double.NaN;

    private Scores(Candidate<L> candidate) {
      this.candidate = candidate;
      this.group = candidate.group;
      this.values = new double[group.hosts.size()];
      this.stamps = new long[values.length];
    }

    /** {@link #NO_FIT} where it does not fit. */
    double of(int member) {
      long stamp = group.stamp(member);
      if (stamps[member] != stamp) {
        stamps[member] = stamp;
        values[member] =
            stamp == NodeGroup.UNUSED && candidate.claim.isAlikeOnUnusedNodes()
                ? ofUnused(member)
                : ask(member);
      }
      return values[member];
    }

    private double ofUnused(int member) {
      if (Double.isNaN(whenUnused)) {
        whenUnused = ask(member);
      }
      return whenUnused;
    }

    private double ask(int member) {
      Placement<L> placement = candidate.tryOn(group.hosts.get(member));
      return placement == null ? NO_FIT : Math.max(-Double.MAX_VALUE, candidate.score(placement));
    }
  }

  private final List<Candidate<?>> kept = new ArrayList<>();
  private long size;

  /** Gives a claim its scores, unless a quota can change them all at once. */
  <L> void searching(Candidate<L> candidate) {
    if (candidate.scores != null || candidate.namespace != null) {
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
