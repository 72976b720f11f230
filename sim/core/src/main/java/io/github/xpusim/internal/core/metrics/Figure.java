package io.github.xpusim.internal.core.metrics;

import java.util.Locale;

/** The figures of a run or of a group, in the order of their columns. */
public enum Figure {
  JOBS,
  COMPLETED,
  RUNNING,
  UNSERVED,
  REJECTED,
  UNSCHEDULABLE,
  DROPPED,
  KILLED,
  UNFINISHED,
  WAIT_MEAN_S,
  WAIT_P50_S,
  WAIT_P95_S,
  WAIT_P99_S,
  WAIT_MAX_S,
  TURNAROUND_P95_S,
  ALLOCATION,
  UTILISATION,
  FRAGMENTATION,
  MAKESPAN_S,
  EVICTIONS,
  LOST_WORK_S,
  COST,
  COST_PER_YEAR,
  PURCHASE_COST,
  WAITED,
  WAIT_QUOTA_S,
  WAIT_CAPACITY_S,
  WAIT_QUEUE_S,
  WAIT_PROVISIONING_S,
  WAIT_ALLOCATOR_S,
  WAIT_FRAGMENTATION_S,
  SLOWDOWN_MEAN,
  SLOWDOWN_P95,
  STRETCH,
  THROTTLED,
  OOM_EVENTS,
  MEMORY_DEMAND_PEAK,
  MEMORY_ALLOCATION,
  COMPUTE_ALLOCATION,
  CPU_ALLOCATION,
  RAM_ALLOCATION,
  ROUNDING_WASTE,
  FRAGMENTATION_SLIVERS,
  FRAGMENTATION_HOST,
  FRAGMENTATION_MODEL,
  NODES,
  CARDS,
  IDLE_COST,
  ENERGY_KWH,
  ELASTIC_NODES,
  UTILISATION_LOST;

  public String column() {
    return name().toLowerCase(Locale.ROOT);
  }

  static Figure of(Status status) {
    return valueOf(status.name());
  }

  static Figure of(Cause cause) {
    return valueOf("WAIT_" + cause.name() + "_S");
  }
}
