package io.github.xpusim.internal.core.engine.placement;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.engine.setup.ClusterSetup;
import io.github.xpusim.internal.core.engine.setup.SearchMode;
import io.github.xpusim.internal.core.engine.state.Fleet;
import io.github.xpusim.internal.core.engine.state.GroupCandidate;
import io.github.xpusim.internal.core.engine.state.Host;
import io.github.xpusim.internal.core.engine.state.NodeScores;
import io.github.xpusim.internal.core.engine.state.PendingJob;
import io.github.xpusim.internal.core.engine.state.Placement;
import io.github.xpusim.internal.core.engine.state.RequestClass;
import io.github.xpusim.internal.core.index.NodeTree;
import io.github.xpusim.spi.NodeWindow;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the node that one replica of a job would get now, among the placements that a filter
 * accepts.
 */
public final class NodeSearch {

  public static final Predicate<Placement<?>> ANY = placement -> true;

  private final BestNode bestNode;
  private final boolean exhaustive;
  private final boolean oneRealm;
  private final Fleet fleet;
  private final ScoreCache cache;
  private Predicate<Placement<?>> filter = ANY;

  public NodeSearch(Fleet fleet, ClusterSetup cluster) {
    this.bestNode = new BestNode(fleet, cluster.ties(), cluster.seed());
    // A pooled fleet has too few nodes for an index to pay.
    this.exhaustive = cluster.engine() == SearchMode.EXHAUSTIVE || fleet.isPooled();
    this.oneRealm = fleet.realms() == 1;
    this.fleet = fleet;
    this.cache = new ScoreCache(fleet);
  }

  public @Nullable Placement<?> best(PendingJob pending, Predicate<Placement<?>> acceptable) {
    filter = acceptable;
    bestNode.begin(pending.job, pending.requestClass);
    NodeScores scores =
        !exhaustive && (bestNode.needsAll() || !pending.requestClass.isRanked())
            ? cache.of(pending.requestClass)
            : null;
    if (scores != null) {
      tryScored(pending.requestClass, scores);
      return bestNode.winner(pending.requestClass);
    }
    List<GroupCandidate<?>> candidates = pending.requestClass.candidates();
    for (int i = 0; i < candidates.size(); i++) {
      GroupCandidate<?> candidate = candidates.get(i);
      if (exhaustive) {
        candidate.group.hosts().forEach(host -> enter(candidate, host));
      } else if (candidate.claim.ranking() == null || bestNode.needsAll()) {
        tryAllWithRoom(candidate);
      } else {
        tryInOrder(candidate);
      }
    }
    return bestNode.winner(pending.requestClass);
  }

  /** The best of these hosts, at a cost that does not grow with the cluster. */
  @Nullable Placement<?> bestAmong(
      List<Host> hosts, PendingJob pending, Predicate<Placement<?>> acceptable) {
    filter = acceptable;
    bestNode.begin(pending.job, pending.requestClass);
    hosts.forEach(host -> enter(requireNonNull(pending.requestClass.on(host)), host));
    return bestNode.winner(pending.requestClass);
  }

  /** The best of the hosts that the window shows; null if it gives up first. */
  @Nullable Placement<?> bestIn(
      NodeWindow window, PendingJob pending, Predicate<Placement<?>> acceptable) {
    // The window passes over the nodes of other pools, as if a filter had refused them.
    Placement<?> anywhere = fleet.prefersPools() ? best(pending, acceptable) : null;
    if (fleet.prefersPools() && anywhere == null) {
      return null;
    }
    Host preferred = anywhere == null ? null : anywhere.host();
    Placement<?> best = null;
    for (boolean again = true; best == null && again; ) {
      filter = acceptable;
      bestNode.begin(pending.job, pending.requestClass);
      NodeScores scores = exhaustive ? null : cache.of(pending.requestClass);
      again = window.show(new ShownHosts(pending.requestClass, scores, preferred));
      best = bestNode.winner(pending.requestClass);
    }
    return best;
  }

  private final class ShownHosts implements NodeWindow.WindowSearch {
    private final RequestClass requestClass;
    private final @Nullable NodeScores scores;

    /** If there is one, only the hosts that are preferred as much count. */
    private final @Nullable Host preferred;

    ShownHosts(RequestClass requestClass, @Nullable NodeScores scores, @Nullable Host preferred) {
      this.requestClass = requestClass;
      this.scores = scores;
      this.preferred = preferred;
    }

    /** Enters the host, and says whether the allocator would give it a replica. */
    @Override
    public boolean test(int position) {
      if (preferred != null
          && fleet.preferenceOf(fleet.hosts().get(position)) != fleet.preferenceOf(preferred)) {
        return false;
      }
      double score = scores == null ? Double.NaN : scores.of(position);
      // Most hosts are settled by their cached score alone.
      if (score == NodeScores.NO_FIT || (oneRealm && score < bestNode.scoreToBeat(0))) {
        return score != NodeScores.NO_FIT;
      }
      Host host = fleet.hosts().get(position);
      GroupCandidate<?> candidate = requestClass.on(host);
      if (candidate == null) {
        return false;
      }
      if (scores != null) {
        enterScored(candidate, host, score);
        return true;
      }
      return enter(candidate, host) || (filter != ANY && candidate.tryOn(host) != null);
    }

    @Override
    public int testUntil(int from, int fitting) {
      if (scores != null && oneRealm && preferred == null && goesByScoreAndRank()) {
        return scores.all().walk(from, fitting, this::test);
      }
      int hosts = fleet.hosts().size();
      int at = from;
      for (int seen = 0, found = 0; seen < hosts && found < fitting; seen++) {
        found += test(at) ? 1 : 0;
        at = at + 1 == hosts ? 0 : at + 1;
      }
      return at;
    }
  }

  private boolean goesByScoreAndRank() {
    return filter == ANY && !bestNode.drawsTies() && !bestNode.needsAll();
  }

  private <L> boolean enter(GroupCandidate<L> candidate, Host host) {
    Placement<L> placement = candidate.tryOn(host);
    if (placement == null || !filter.test(placement)) {
      return false;
    }
    bestNode.offer(host, candidate.score(placement), placement);
    return true;
  }

  /** Enters a host that is known to fit with this score. */
  private void enterScored(GroupCandidate<?> candidate, Host host, double score) {
    if (filter == ANY) {
      bestNode.offer(host, score, null);
    } else if (bestNode.wouldLead(host, score)) {
      enter(candidate, host);
    }
  }

  /** Covers all the candidates at once. */
  private void tryScored(RequestClass requestClass, NodeScores scores) {
    if (goesByScoreAndRank()) {
      for (int realm = 0; realm < fleet.realms(); realm++) {
        Host best = scores.best(realm);
        if (best != null) {
          bestNode.offer(best, scores.of(best.position), null);
        }
      }
      return;
    }
    for (int at = scores.all().next(0); at >= 0; at = scores.all().next(at + 1)) {
      Host host = fleet.hosts().get(at);
      double score = scores.of(at);
      if (score >= bestNode.scoreToBeat(host.group.realm)) {
        enterScored(requireNonNull(requestClass.on(host)), host, score);
      }
    }
  }

  /** No more hosts than this would take a replica now. */
  int mostThatFit(RequestClass requestClass) {
    NodeScores scores = exhaustive ? null : cache.of(requestClass);
    return scores == null ? fleet.hosts().size() : scores.all().count();
  }

  private void tryAllWithRoom(GroupCandidate<?> candidate) {
    NodeTree<Host> tree = candidate.tree();
    for (int at = tree.first(candidate.minimum);
        at != NodeTree.NONE;
        at = tree.after(at, candidate.minimum)) {
      enter(candidate, tree.node(at));
    }
  }

  /**
   * Goes down the ranking until no node can still win. Of nodes with one key, only a tie's winner
   * counts.
   */
  private void tryInOrder(GroupCandidate<?> candidate) {
    NodeTree<Host> tree = candidate.tree();
    int fitted = NodeTree.NONE;
    int at = tree.first(candidate.minimum);
    while (at != NodeTree.NONE && couldWin(candidate, tree.key(at))) {
      boolean beaten =
          fitted != NodeTree.NONE
              && tree.key(fitted) == tree.key(at)
              && bestNode.precedes(tree.node(fitted), tree.node(at));
      if (!beaten && enter(candidate, tree.node(at))) {
        fitted = at;
        if (!bestNode.drawsTies()) {
          at =
              couldWin(candidate, Math.nextDown(tree.key(at)))
                  ? tree.below(at, candidate.minimum)
                  : NodeTree.NONE;
          continue;
        }
      }
      at = tree.after(at, candidate.minimum);
    }
  }

  private boolean couldWin(GroupCandidate<?> candidate, double key) {
    return candidate.claim.ceiling(key) >= bestNode.scoreToBeat(candidate.group.realm);
  }
}
