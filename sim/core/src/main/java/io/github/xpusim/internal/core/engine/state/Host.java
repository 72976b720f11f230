package io.github.xpusim.internal.core.engine.state;

import io.github.xpusim.internal.core.index.FreeCapacity;
import io.github.xpusim.internal.core.index.MinimumRequest;
import io.github.xpusim.internal.core.physical.NodeState;
import io.github.xpusim.internal.core.physical.PhysicalNode;
import io.github.xpusim.model.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node during a run. Its allocator's ledger is kept by its group, which knows the ledger's type.
 */
public final class Host {

  public final Node node;
  public final PhysicalNode physical;
  public final NodeGroup<?> group;

  /** Its position in its group. */
  final int member;

  /** Its position in the cluster. */
  public final int position;

  private final HostTable table;

  // As the node has them, which is seldom in the processor's cache.
  final String pool;
  final String vendor;

  /** Null if they have changed since they were last asked for. */
  private @Nullable List<RunningJob> runningJobs;

  private long changedAt;

  private @Nullable LeaseClass leasedTo;

  Host(Node node, NodeGroup<?> group, int member, HostTable table) {
    this.position = node.position();

    this.table = table;
    this.node = node;
    this.pool = node.pool();
    this.vendor = node.vendor();
    this.physical = new PhysicalNode(node, group.rules.limitsHost());
    this.group = group;
    this.member = member;
  }

  /** In the order that they started. A gang is here once for each of its replicas. */
  public List<RunningJob> runningJobs() {
    if (runningJobs == null) {
      List<RunningJob> jobs = new ArrayList<>();
      physical.forEachJob(
          occupancy -> {
            if (occupancy.occupant() instanceof RunningJob job) {
              jobs.add(job);
            }
          });
      runningJobs = Collections.unmodifiableList(jobs);
    }
    return runningJobs;
  }

  void jobsChanged() {
    runningJobs = null;
  }

  /** The value of {@link Fleet#changes} after this host's last change. */
  public long changedAt() {
    return changedAt;
  }

  void markChanged(long change) {
    changedAt = change;
  }

  /** The only class of jobs that it takes, if it is a leased machine. */
  public @Nullable LeaseClass leasedTo() {
    return leasedTo;
  }

  void leaseTo(@Nullable LeaseClass jobClass) {
    leasedTo = jobClass;
  }

  /** A number that changes with every booking, release and change of state. */
  public long stamp() {
    return table.stamp(position);
  }

  /** False only if it surely refuses such a request now. */
  public boolean mayFit(MinimumRequest minimum) {
    return table.mayFit(position, minimum);
  }

  /** Lower wins a tie, unless ties are drawn for each job. */
  public long rank() {
    return table.rank(position);
  }

  public boolean isReady() {
    return physical.state() == NodeState.READY;
  }

  /** Whether it would take a job of this class if it were ready and had room. */
  public boolean isFor(@Nullable LeaseClass jobClass) {
    return leasedTo == null || (leasedTo.equals(jobClass) && physical.isEmpty());
  }

  /** Starts a description with what its host has free; one that takes no job offers nothing. */
  boolean describeHost(FreeCapacity free) {
    boolean open = isReady() && !physical.isAtPodLimit();
    if (open) {
      free.reset(physical.roomCpuMilli(), physical.roomRamBytes());
    } else {
      free.close();
    }
    return open;
  }

  /** What it physically has free. */
  void describePhysical(FreeCapacity free) {
    if (describeHost(free)) {
      physical.offer(free);
    }
  }
}
