package io.github.xpusim.internal.core.supply;

import io.github.xpusim.model.Node;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;

/**
 * All that a scenario says of how its nodes come and go, and of what they cost.
 *
 * @param terms by the position of the node; empty if none has any
 */
public record Provisions(List<Terms> terms, List<ScaledPools> scaled, List<FleetEvent> events) {
  public static final Provisions NONE = new Provisions(List.of(), List.of(), List.of());

  public Terms termsOf(int position) {
    return terms.isEmpty() ? Terms.NONE : terms.get(position);
  }

  /** Whether anything in it is drawn by lot. */
  public boolean dependsOnSeed() {
    return terms.stream().anyMatch(Terms::dependsOnSeed)
        || scaled.stream().anyMatch(each -> each.autoscaler().dependsOnSeed());
  }

  /** Those of the cluster's nodes that are there as a run begins. */
  public List<Node> atFirst(List<Node> nodes) {
    // Time 0 is not known yet, and matters only to a node with events of both dates and durations.
    Timetable timetable = new Timetable(events, Instant.EPOCH);
    BitSet spare = new BitSet();
    scaled.stream()
        .flatMap(each -> each.pools().stream())
        .forEach(pool -> spare.set(pool.first() + pool.initial(), pool.first() + pool.ceiling()));
    return nodes.stream()
        .filter(node -> !spare.get(node.position()) && !timetable.comesLater(node.position()))
        .toList();
  }

  /** Whether the node at this position exists only while an autoscaler wants it. */
  public boolean isElastic(int position) {
    return scaled.stream()
        .flatMap(each -> each.pools().stream())
        .anyMatch(pool -> pool.contains(position));
  }
}
