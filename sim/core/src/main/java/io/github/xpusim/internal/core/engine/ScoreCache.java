package io.github.xpusim.internal.core.engine;

import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Outcome;
import java.util.IdentityHashMap;

/**
 * The scores of claims that depend on the request, so that no ranking holds. It keeps each claim's
 * score on each node, and asks the allocator again only where the ledger has changed.
 */
final class ScoreCache {
  static final double NO_FIT = Double.NEGATIVE_INFINITY;

  private static final int MOST_SCORES = 2 << 20;

  /** By member of the group: the score, and the stamp of the ledger that it was found on. */
  private static final class Scores {
    final double[] values;
    final long[] stamps;

    Scores(int members) {
      values = new double[members];
      stamps = new long[members];
    }
  }

  private final IdentityHashMap<Candidate<?>, Scores> known = new IdentityHashMap<>();
  private long size;

  /** The claim's score on each member, by the allocator's books alone. It must have no quota. */
  <L> double[] of(Candidate<L> candidate) {
    NodeGroup<L> group = candidate.group;
    Scores scores = known.get(candidate);
    if (scores == null) {
      scores = add(candidate, group.hosts.size());
    }
    for (int member = 0; member < scores.values.length; member++) {
      if (scores.stamps[member] != group.stamp(member)) {
        scores.stamps[member] = group.stamp(member);
        scores.values[member] = score(candidate.claim, group.ledger(group.hosts.get(member)));
      }
    }
    return scores.values;
  }

  private Scores add(Candidate<?> candidate, int members) {
    size += members;
    if (size > MOST_SCORES) {
      known.clear();
      size = members;
    }
    Scores scores = new Scores(members);
    known.put(candidate, scores);
    return scores;
  }

  private static <L> double score(Claim<L> claim, L ledger) {
    return claim.fit(ledger) instanceof Outcome.Granted<Booking<L>> granted
        ? Math.max(-Double.MAX_VALUE, claim.score(ledger, granted.value()))
        : NO_FIT;
  }
}
