package io.github.xpusim.internal.core.engine;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.spi.Ties;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A node search for claims whose score depends on the request, so that no ranking holds. It keeps
 * each shape's score on each node, and asks again only the nodes that have changed. Its memory
 * grows with the changes, so it suits runs of bounded length.
 */
final class ScoreCache {
  private static final int MOST_SCORES = 4 << 20;
  private static final double NO_FIT = Double.NEGATIVE_INFINITY;

  /** One shape's scores by the nodes' places, as they were after so many changes. */
  private static final class Scores {
    final double[] byPlace;
    int changesSeen;

    Scores(int nodes) {
      byPlace = new double[nodes];
    }
  }

  private final NodeSearch search;
  private final boolean enabled;

  /** The hosts in the order in which they win ties. A host's index here is its place. */
  private final List<Host> hosts;

  private final int[] placeOfPosition;
  private final Map<Shape, Scores> known = new HashMap<>();

  /** The place of each change so far, and for each place the index of its last. */
  private int[] log;

  private final int[] lastChange;
  private int changes;

  ScoreCache(Fleet fleet, Site site) {
    search = new NodeSearch(fleet, site);
    enabled = site.engine() == Engine.FAST && site.ties() != Ties.RANDOM && fleet.realms() == 1;
    hosts = fleet.hosts().stream().sorted(Comparator.comparingLong(host -> host.rank)).toList();
    placeOfPosition = new int[hosts.size()];
    lastChange = new int[hosts.size()];
    log = new int[2 * hosts.size()];
    for (int place = 0; place < hosts.size(); place++) {
      placeOfPosition[hosts.get(place).node.position()] = place;
      changed(hosts.get(place));
    }
  }

  /** To be told of every booking and release. */
  void changed(Host host) {
    if (changes == log.length) {
      log = Arrays.copyOf(log, 2 * changes);
    }
    int place = placeOfPosition[host.node.position()];
    lastChange[place] = changes;
    log[changes++] = place;
  }

  /** What {@link NodeSearch#best} would give. */
  @Nullable Placement<?> best(Ticket ticket) {
    Shape shape = ticket.shape;
    Scores scores = scoresOf(shape);
    if (scores == null) {
      return search.best(ticket, NodeSearch.ANY);
    }
    for (int change = scores.changesSeen; change < changes; change++) {
      int place = log[change];
      if (lastChange[place] == change) {
        Host host = hosts.get(place);
        scores.byPlace[place] = score(shape.on(host), host);
      }
    }
    scores.changesSeen = changes;
    int best = -1;
    double most = NO_FIT;
    for (int place = 0; place < scores.byPlace.length; place++) {
      if (scores.byPlace[place] > most) {
        most = scores.byPlace[place];
        best = place;
      }
    }
    return best < 0 ? null : requireNonNull(shape.on(hosts.get(best))).tryOn(hosts.get(best));
  }

  /** Null where a search is better: a ranking is quicker, and a quota changes all nodes at once. */
  private @Nullable Scores scoresOf(Shape shape) {
    Scores scores = known.get(shape);
    if (scores == null
        && enabled
        && shape.accounts.isEmpty()
        && (known.size() + 1L) * hosts.size() <= MOST_SCORES
        && shape.candidates.stream().allMatch(candidate -> candidate.claim.ranking() == null)) {
      scores = new Scores(hosts.size());
      known.put(shape, scores);
    }
    return scores;
  }

  private static <L> double score(@Nullable Candidate<L> candidate, Host host) {
    if (candidate == null) {
      return NO_FIT;
    }
    Placement<L> placement = candidate.tryOn(host);
    return placement == null ? NO_FIT : Math.max(-Double.MAX_VALUE, candidate.score(placement));
  }
}
