package io.github.xpusim.internal.core.engine.whatif;

import io.github.xpusim.internal.core.engine.run.EngineControls;
import io.github.xpusim.internal.core.engine.state.CardPool;
import io.github.xpusim.internal.core.engine.state.Host;
import io.github.xpusim.internal.core.engine.state.NodeGroup;
import io.github.xpusim.internal.core.engine.state.Placement;
import io.github.xpusim.internal.core.engine.state.PooledFleet;
import io.github.xpusim.internal.core.engine.state.RunningJob;
import io.github.xpusim.internal.core.lifecycle.EvictionReason;
import io.github.xpusim.internal.core.lifecycle.NodeControls;
import io.github.xpusim.internal.core.lifecycle.NodeLifecycle;
import io.github.xpusim.internal.core.lifecycle.VmLease;
import io.github.xpusim.internal.core.physical.NodeState;
import io.github.xpusim.internal.core.physical.PhysicalNode;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Node;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Plays a fixed fleet's failures and dated events on its pools. A node that is out of service takes
 * its cards and its host out of its pool. If its jobs are evicted, the pool loses its newest jobs
 * until the rest fit.
 */
record PooledLifecycle(NodeLifecycle.LifecyclePlan real, PooledFleet fleet)
    implements NodeLifecycle.LifecyclePlan {
  @Override
  public NodeLifecycle start(NodeControls controls, long startMs) {
    NodeLifecycle nodeLifecycle =
        real.start(new RealNodes((EngineControls) controls, fleet), startMs);
    // The engine's nodes are not the node lifecycle's, so only the passing of time goes between
    // them.
    return new NodeLifecycle() {
      @Override
      public long nextMs() {
        return nodeLifecycle.nextMs();
      }

      @Override
      public void act(long nowMs) {
        nodeLifecycle.act(nowMs);
      }
    };
  }

  @Override
  public boolean evicts() {
    return real.evicts();
  }

  /** The real nodes, as their node lifecycle sees them. */
  private static final class RealNodes implements NodeControls {
    private final EngineControls pools;
    private final PooledFleet fleet;
    private final Map<Integer, NodeState> states = new HashMap<>();
    private final BitSet out = new BitSet();

    RealNodes(EngineControls pools, PooledFleet fleet) {
      this.pools = pools;
      this.fleet = fleet;
    }

    @Override
    public NodeState state(int node) {
      return states.getOrDefault(node, NodeState.READY);
    }

    @Override
    public void setState(int node, NodeState state) {
      states.put(node, state);
      setOut(node, state != NodeState.READY);
    }

    private void setOut(int node, boolean isOut) {
      if (out.get(node) == isOut) {
        return;
      }
      out.set(node, isOut);
      for (PooledFleet.PoolPosition position : fleet.positionsOf(node)) {
        Host host = pools.host(position.pool());
        CardPool pool = fleet.rulesFor(host.node);
        CardPool.PoolBooking cards = pool.cardsOf(position.member());
        Placement<?> placement = new Placement<>(groupOf(host), host, cards, null);
        if (isOut) {
          placement.commit();
        } else {
          placement.release();
        }
        List<CardPool.PoolMember> left =
            pool.members().stream().filter(one -> !out.get(one.node().position())).toList();
        host.physical.resize(
            host.node.cpuMilli() == Node.UNLIMITED
                ? Node.UNLIMITED
                : PooledFleet.hostTotal(left.stream(), Node::cpuMilli),
            host.node.memoryBytes() == Node.UNLIMITED
                ? Node.UNLIMITED
                : PooledFleet.hostTotal(left.stream(), Node::memoryBytes),
            false);
        host.physical.resizeCounted(
            name -> PooledFleet.hostTotal(left.stream(), member -> member.capacityOf(name)));
        pools.setState(position.pool(), left.isEmpty() ? NodeState.DOWN : NodeState.READY);
      }
    }

    @Override
    public void evict(int node, boolean requeue, EvictionReason cause) {
      setOut(node, true);
      for (PooledFleet.PoolPosition position : fleet.positionsOf(node)) {
        Host host = pools.host(position.pool());
        List<RunningJob> jobs = host.runningJobs();
        for (int i = jobs.size() - 1; i >= 0; i--) {
          // A gang is there once for each replica, and leaves all at once.
          if (!jobs.get(i).isReleased() && isInExcess(jobs.get(i), host)) {
            pools.evict(jobs.get(i), requeue, cause);
          }
        }
      }
    }

    private static boolean isInExcess(RunningJob running, Host host) {
      PhysicalNode physical = host.physical;
      return !host.isReady()
          || (physical.freeCpuMilli() < 0 && running.job.request().cpuMilli() > 0)
          || (physical.freeRamBytes() < 0 && running.job.request().memoryBytes() > 0)
          || running
              .job
              .request()
              .countedNames()
              .anyMatch(name -> physical.counted().free(name) < 0)
          || (running.placements().get(0).booking() instanceof CardPool.PoolBooking booking
              && !booking.shares().isEmpty()
              && partsOn(host, running).stream().anyMatch(free(host)::isOverfull));
    }

    private static List<Integer> partsOn(Host host, RunningJob running) {
      return running.placements().stream()
          .filter(placement -> placement.host() == host)
          .findFirst()
          .map(placement -> ((CardPool.PoolBooking) placement.booking()).parts())
          .orElseThrow();
    }

    @SuppressWarnings("unchecked") // Every node of this replay is a pool.
    private static NodeGroup<CardPool.PoolLedger> groupOf(Host host) {
      return (NodeGroup<CardPool.PoolLedger>) host.group;
    }

    private static CardPool.PoolLedger free(Host host) {
      return groupOf(host).ledger(host);
    }

    /** Only an autoscaler asks for this and the next, and a pooled fleet has none. */
    @Override
    public boolean vacate(int node, List<Integer> closed) {
      throw new UnsupportedOperationException();
    }

    @Override
    public double useOf(int node) {
      throw new UnsupportedOperationException();
    }

    /** Any job of its pools may be on it. */
    @Override
    public List<Job> jobsOn(int node) {
      return fleet.positionsOf(node).stream()
          .flatMap(position -> pools.jobsOn(position.pool()).stream())
          .toList();
    }

    @Override
    public void renew(int node, @Nullable VmLease lease) {
      throw onlyForAutoscalers();
    }

    @Override
    public int preferenceOf(int node) {
      return 0;
    }

    @Override
    public boolean couldTake(int node, Job job) {
      throw onlyForAutoscalers();
    }

    @Override
    public List<Integer> needed(List<Integer> spare, List<List<Integer>> elasticPools) {
      throw onlyForAutoscalers();
    }

    private static RuntimeException onlyForAutoscalers() {
      return new IllegalStateException("an elastic fleet cannot be pooled");
    }
  }
}
