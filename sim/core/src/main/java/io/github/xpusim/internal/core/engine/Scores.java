package io.github.xpusim.internal.core.engine;

/**
 * One claim's score on each member of its group. The allocator is asked again only where the node
 * has changed, and each block of members has a leader, so that the best is found without a scan.
 */
final class Scores<L> {
  static final double NO_FIT = Double.NEGATIVE_INFINITY;

  private static final int BLOCK = 16;

  private final Candidate<L> candidate;
  private final NodeGroup<L> group;
  private final double[] values;

  /** The stamp that each member had when it was scored. */
  private final long[] stamps;

  private double whenUnused = Double.NaN;

  /** The best member of each block, and its score. */
  private final int[] leaders;

  private final double[] leads;
  private int best;

  /** How many of the group's changes the leaders take in; negative before there are any. */
  private long seen = -1;

  Scores(Candidate<L> candidate) {
    this.candidate = candidate;
    this.group = candidate.group;
    this.values = new double[group.hosts.size()];
    this.stamps = new long[values.length];
    this.leaders = new int[(values.length + BLOCK - 1) / BLOCK];
    this.leads = new double[leaders.length];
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

  /** The member with the highest score, and of those the lowest rank. It may not fit. */
  int best() {
    ChangeLog log = group.log;
    if (seen == log.count()) {
      return best;
    }
    if (seen < 0 || !log.keeps(seen) || log.count() - seen > values.length) {
      for (int block = 0; block < leaders.length; block++) {
        elect(block);
      }
    } else {
      for (long change = seen; change < log.count(); change++) {
        review(log.member(change));
      }
    }
    seen = log.count();
    int top = 0;
    for (int block = 1; block < leaders.length; block++) {
      top = beats(leaders[block], leads[block], leaders[top], leads[top]) ? block : top;
    }
    best = leaders[top];
    return best;
  }

  private void review(int member) {
    int block = member / BLOCK;
    if (leaders[block] == member) {
      elect(block);
    } else if (beats(member, of(member), leaders[block], leads[block])) {
      leaders[block] = member;
      leads[block] = values[member];
    }
  }

  private void elect(int block) {
    int leader = block * BLOCK;
    double lead = of(leader);
    for (int member = leader + 1; member < Math.min(values.length, (block + 1) * BLOCK); member++) {
      if (beats(member, of(member), leader, lead)) {
        leader = member;
        lead = values[member];
      }
    }
    leaders[block] = leader;
    leads[block] = lead;
  }

  private boolean beats(int member, double score, int other, double otherScore) {
    return score > otherScore || (score == otherScore && group.rank(member) < group.rank(other));
  }
}
