package io.github.xpusim.internal.core.physical;

/** Where a node is in its life. */
public enum NodeState {
  /** Not ordered yet, gone, retired or not yet delivered. */
  ABSENT,
  /** Ordered or booting. It counts as capacity, and takes no job yet. */
  STARTING,
  READY,
  /** Its jobs go on, and it takes no new one. */
  DRAINING,
  /** Part of the fleet but out of service: failed, under maintenance or preempted. */
  DOWN
}
