package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.index.NodeTree;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the node that one replica of a job would get now, among the placements that a filter
 * accepts.
 */
final class NodeSearch {
  private static final int SEARCHES_BEFORE_CACHING = 3;

  static final Predicate<Placement<?>> ANY = placement -> true;

  private final Contest contest;
  private final boolean exhaustive;
  private final ScoreCache cache = new ScoreCache();
  private Predicate<Placement<?>> filter = ANY;

  NodeSearch(Fleet fleet, Site site) {
    this.contest = new Contest(fleet, site.ties(), site.seed());
    this.exhaustive = site.engine() == Engine.EXHAUSTIVE;
  }

  @Nullable Placement<?> best(Ticket ticket, Predicate<Placement<?>> acceptable) {
    filter = acceptable;
    contest.begin(ticket.job);
    List<Candidate<?>> candidates = ticket.shape.candidates;
    for (int i = 0; i < candidates.size(); i++) {
      Candidate<?> candidate = candidates.get(i);
      if (exhaustive) {
        candidate.group.hosts.forEach(host -> enter(candidate, host));
      } else if (candidate.claim.ranking() == null) {
        tryUnranked(candidate);
      } else {
        tryInOrder(candidate);
      }
    }
    return contest.winner();
  }

  @Nullable Placement<?> bestAmong(
      Ticket ticket, List<Host> hosts, Predicate<Placement<?>> acceptable) {
    filter = acceptable;
    contest.begin(ticket.job);
    for (Host host : hosts) {
      Candidate<?> candidate = ticket.shape.on(host);
      if (candidate != null) {
        enter(candidate, host);
      }
    }
    return contest.winner();
  }

  private <L> boolean enter(Candidate<L> candidate, Host host) {
    Placement<L> placement = candidate.tryOn(host);
    if (placement == null || !filter.test(placement)) {
      return false;
    }
    contest.offer(placement, candidate.score(placement));
    return true;
  }

  /** Keeping scores pays once a claim has come back, unless a quota changes them all at once. */
  private void tryUnranked(Candidate<?> candidate) {
    if (candidate.namespace != null || ++candidate.searches < SEARCHES_BEFORE_CACHING) {
      tryAllWithRoom(candidate);
      return;
    }
    double[] scores = cache.of(candidate);
    int realm = candidate.group.realm;
    double bar = contest.bar(realm);
    for (int member = 0; member < scores.length; member++) {
      if (scores[member] >= bar && scores[member] != ScoreCache.NO_FIT) {
        Host host = candidate.group.hosts.get(member);
        if (contest.wouldLead(host, scores[member]) && enter(candidate, host)) {
          bar = contest.bar(realm);
        }
      }
    }
  }

  private void tryAllWithRoom(Candidate<?> candidate) {
    NodeTree<Host> tree = candidate.tree();
    for (var at = tree.first(candidate.want); at != null; at = tree.after(at, candidate.want)) {
      enter(candidate, at.node());
    }
  }

  /**
   * Goes down the ranking until no node can still win. Of nodes with one key, only a tie's winner
   * counts.
   */
  private void tryInOrder(Candidate<?> candidate) {
    NodeTree<Host> tree = candidate.tree();
    NodeTree.Entry<Host> fitted = null;
    NodeTree.Entry<Host> at = tree.first(candidate.want);
    while (at != null && couldWin(candidate, at.key())) {
      boolean beaten =
          fitted != null && fitted.key() == at.key() && contest.precedes(fitted.node(), at.node());
      if (!beaten && enter(candidate, at.node())) {
        fitted = at;
        if (!contest.drawsTies()) {
          at = couldWin(candidate, Math.nextDown(at.key())) ? tree.below(at, candidate.want) : null;
          continue;
        }
      }
      at = tree.after(at, candidate.want);
    }
  }

  private boolean couldWin(Candidate<?> candidate, double key) {
    return candidate.claim.ceiling(key) >= contest.bar(candidate.group.realm);
  }
}
