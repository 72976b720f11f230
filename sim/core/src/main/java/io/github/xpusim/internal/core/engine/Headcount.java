package io.github.xpusim.internal.core.engine;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;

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
    return addsUp(
        shape,
        Witnesses.Question.FITS,
        (candidate, host) -> candidate.batchOn(host, shape.mostOnANode()));
  }

  /** Whether the nodes physically have room for each, whatever the allocator says. */
  boolean hasPhysicalRoom(Shape shape) {
    return addsUp(
        shape,
        Witnesses.Question.HAS_PHYSICAL_ROOM,
        (candidate, host) -> candidate.physicalBatchOn(host, shape.mostOnANode()));
  }

  private boolean addsUp(
      Shape shape, Witnesses.Question question, BiFunction<Candidate<?>, Host, Batch> batch) {
    Map<String, Integer> byModel = new HashMap<>();
    for (Candidate<?> candidate : shape.candidates) {
      if (fleet.anyWithRoom(
          candidate, question, host -> add(byModel, batch.apply(candidate, host), shape))) {
        return true;
      }
    }
    return false;
  }

  /**
   * How many replicas, up to the gang's, the nodes that pass this test would take if they were
   * empty. Alike nodes may differ in this where the allocator draws lots for cards, so each is
   * asked.
   */
  static long onEmptyNodes(Shape shape, Predicate<Host> counts) {
    Map<String, Integer> byModel = new HashMap<>();
    for (Candidate<?> candidate : shape.candidates) {
      for (Host host : candidate.group.hosts) {
        if (counts.test(host)
            && add(byModel, candidate.batchOnEmpty(host, shape.mostOnANode()), shape)) {
          return shape.gang.replicas();
        }
      }
    }
    return byModel.values().stream().mapToLong(most -> most).max().orElse(0);
  }

  private static boolean add(Map<String, Integer> byModel, Batch batch, Shape shape) {
    return byModel.merge(batch.model, batch.replicas, Integer::sum) >= shape.gang.replicas();
  }
}
