package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.supply.Outage;
import io.github.xpusim.internal.core.supply.Supply;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Knows which jobs can never start again, because nodes have left the fleet for good. */
final class Retirements {
  /** By the position of the node. */
  private final Map<Integer, Long> fromMs = new HashMap<>();

  private final NavigableSet<Long> times = new TreeSet<>();

  void add(Outage outage) {
    if (outage.untilMs() == Supply.NEVER) {
      fromMs.merge(outage.node(), outage.fromMs(), Math::min);
      times.add(outage.fromMs());
    }
  }

  /** Whether the nodes that are left would not take it, even when empty. */
  boolean strands(Shape shape, long nowMs) {
    Long latestMs = times.isEmpty() ? null : times.floor(nowMs);
    if (latestMs != null && shape.strandedAsOfMs != latestMs) {
      shape.strandedAsOfMs = latestMs;
      shape.stranded =
          Headcount.onEmptyNodes(
                  shape, host -> fromMs.getOrDefault(host.node.position(), Supply.NEVER) > nowMs)
              < shape.gang.replicas();
    }
    return shape.stranded;
  }
}
