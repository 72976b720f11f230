package io.github.xpusim.internal.core.engine;

import java.util.ArrayList;
import java.util.List;

/**
 * For searches that must look at many nodes: it lets claims keep their {@link Scores}, up to a
 * bound.
 */
final class ScoreCache {
  private static final int MOST_SCORES = 2 << 20;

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
