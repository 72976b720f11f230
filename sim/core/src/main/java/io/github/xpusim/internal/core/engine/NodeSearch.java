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
    return contest.winner(ticket.shape);
  }

  /** Begins a search among the hosts that it is then shown. */
  void open(Ticket ticket, Predicate<Placement<?>> acceptable) {
    filter = acceptable;
    contest.begin(ticket.job);
    if (!exhaustive) {
      ticket.shape.candidates.forEach(cache::searching);
    }
  }

  /** Enters the host, and says whether the allocator would give it a replica. */
  boolean show(Shape shape, Host host) {
    Candidate<?> candidate = shape.on(host);
    if (candidate == null) {
      return false;
    }
    if (candidate.scores != null) {
      return enterScored(candidate, host, candidate.scores.of(host.member));
    }
    return enter(candidate, host) || (filter != ANY && candidate.tryOn(host) != null);
  }

  @Nullable Placement<?> winner(Shape shape) {
    return contest.winner(shape);
  }

  private <L> boolean enter(Candidate<L> candidate, Host host) {
    Placement<L> placement = candidate.tryOn(host);
    if (placement == null || !filter.test(placement)) {
      return false;
    }
    contest.offer(host, candidate.score(placement), placement);
    return true;
  }

  /** Enters a host whose score is known, and says whether it fits. */
  private boolean enterScored(Candidate<?> candidate, Host host, double score) {
    if (score == Scores.NO_FIT) {
      return false;
    }
    if (filter == ANY) {
      contest.offer(host, score, null);
    } else if (contest.wouldLead(host, score)) {
      enter(candidate, host);
    }
    return true;
  }

  private void tryUnranked(Candidate<?> candidate) {
    cache.searching(candidate);
    Scores<?> scores = candidate.scores;
    if (scores == null) {
      tryAllWithRoom(candidate);
      return;
    }
    List<Host> hosts = candidate.group.hosts;
    if (filter == ANY && !contest.drawsTies()) {
      int best = scores.best();
      enterScored(candidate, hosts.get(best), scores.of(best));
      return;
    }
    for (int member = 0; member < hosts.size(); member++) {
      double score = scores.of(member);
      if (score >= contest.bar(candidate.group.realm)) {
        enterScored(candidate, hosts.get(member), score);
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
