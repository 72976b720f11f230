package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.index.Room;
import io.github.xpusim.internal.core.physical.PhysicalNode;
import io.github.xpusim.model.Node;

/**
 * A node during a run. Its allocator's ledger is kept by its group, which knows the ledger's type.
 */
final class Host {
  final Node node;
  final PhysicalNode physical;
  final NodeGroup<?> group;

  /** Its position in its group. */
  final int member;

  /** Lower wins a tie, unless ties are drawn for each job. */
  final long rank;

  /** Rises with every booking and release. */
  long version;

  Host(Node node, NodeGroup<?> group, int member, long rank) {
    this.node = node;
    this.physical = new PhysicalNode(node);
    this.group = group;
    this.member = member;
    this.rank = rank;
  }

  /** What it physically has free. */
  void describePhysical(Room room) {
    room.reset(physical.freeCpuMilli(), physical.freeRamBytes());
    physical.offer(room);
  }
}
