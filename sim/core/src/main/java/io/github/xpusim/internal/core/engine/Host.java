package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.index.Room;
import io.github.xpusim.internal.core.physical.NodeState;
import io.github.xpusim.internal.core.physical.PhysicalNode;
import io.github.xpusim.model.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node during a run. Its allocator's ledger is kept by its group, which knows the ledger's type.
 */
final class Host {
  final Node node;
  final PhysicalNode physical;
  final NodeGroup<?> group;

  /** Its position in its group. */
  final int member;

  /** In the order that they started; a gang is here once for each of its replicas. */
  final List<Execution> executions = new ArrayList<>();

  /** The count of the cluster's changes as of its own last. */
  long changedAt;

  /** The only class of jobs that it takes, if it is a leased machine. */
  @Nullable JobClass lessee;

  Host(Node node, NodeGroup<?> group, int member) {
    this.node = node;
    this.physical = new PhysicalNode(node, group.rules.limitsHost());
    this.group = group;
    this.member = member;
  }

  /** Another with every booking, release and change of state. */
  long stamp() {
    return group.stamp(member);
  }

  /** Lower wins a tie, unless ties are drawn for each job. */
  long rank() {
    return group.rank(member);
  }

  boolean isReady() {
    return physical.state() == NodeState.READY;
  }

  /** Whether it would take a job of this class if it were ready and had room. */
  boolean isFor(@Nullable JobClass jobClass) {
    return lessee == null || (lessee.equals(jobClass) && physical.isEmpty());
  }

  /** Starts a description with what its host has free; a node that is not ready offers nothing. */
  boolean describeHost(Room room) {
    if (isReady()) {
      room.reset(physical.roomCpuMilli(), physical.roomRamBytes());
    } else {
      room.close();
    }
    return isReady();
  }

  /** What it physically has free. */
  void describePhysical(Room room) {
    if (describeHost(room)) {
      physical.offer(room);
    }
  }
}
