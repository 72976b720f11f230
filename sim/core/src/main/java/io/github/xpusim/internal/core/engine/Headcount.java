package io.github.xpusim.internal.core.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Counts how many of a gang's replicas the nodes would take. The replicas are alike, so that is a
 * sum over the nodes for each model of card, whatever order they are placed in.
 */
final class Headcount {
  /** So many replicas on cards of one model. */
  record Batch(String model, int replicas) {
    static final Batch NONE = new Batch("", 0);
  }

  private final Fleet fleet;

  Headcount(Fleet fleet) {
    this.fleet = fleet;
  }

  /** Whether the allocator has a place for each replica now, by itself. */
  boolean fits(Shape shape) {
    Map<String, Integer> byModel = new HashMap<>();
    for (Candidate<?> candidate : shape.candidates) {
      boolean enough =
          fleet.anyWithRoom(
              candidate,
              Witnesses.Question.FITS,
              host -> add(byModel, candidate.batchOn(host, shape.mostOnANode()), shape));
      if (enough) {
        return true;
      }
    }
    return false;
  }

  /** Whether the nodes physically have room for each, whatever the allocator says. */
  boolean hasPhysicalRoom(Shape shape) {
    Map<String, Integer> byModel = new HashMap<>();
    for (Candidate<?> candidate : shape.candidates) {
      boolean enough =
          fleet.anyWithRoom(
              candidate,
              Witnesses.Question.HAS_PHYSICAL_ROOM,
              host -> add(byModel, candidate.physicalBatchOn(host, shape.mostOnANode()), shape));
      if (enough) {
        return true;
      }
    }
    return false;
  }

  /**
   * The most that all the nodes that could ever exist would take if they were empty; or only those
   * that pass this test.
   */
  static long onEmptyNodes(Shape shape, @Nullable Predicate<Host> only) {
    Map<String, Long> byModel = new HashMap<>();
    for (Candidate<?> candidate : shape.candidates) {
      List<Host> hosts =
          only == null
              ? candidate.group.hosts
              : candidate.group.hosts.stream().filter(only).toList();
      // Among several models, cards that are drawn by lot make one empty node unlike the next.
      boolean alike =
          !candidate.claim.namesCards()
              && !hosts.isEmpty()
              && hosts.get(0).node.devices().stream()
                      .map(card -> card.model().name())
                      .distinct()
                      .count()
                  <= 1;
      for (Host host : alike ? hosts.subList(0, 1) : hosts) {
        Batch batch = candidate.batchOnEmpty(host, shape.mostOnANode());
        byModel.merge(batch.model, (long) batch.replicas * (alike ? hosts.size() : 1), Long::sum);
      }
    }
    return byModel.values().stream().mapToLong(most -> most).max().orElse(0);
  }

  private static boolean add(Map<String, Integer> byModel, Batch batch, Shape shape) {
    return byModel.merge(batch.model, batch.replicas, Integer::sum) >= shape.gang.replicas();
  }
}
