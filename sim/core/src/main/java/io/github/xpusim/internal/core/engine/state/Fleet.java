package io.github.xpusim.internal.core.engine.state;

import io.github.xpusim.internal.core.engine.setup.ClusterSetup;
import io.github.xpusim.internal.core.engine.setup.SearchMode;
import io.github.xpusim.internal.core.index.MinimumRequest;
import io.github.xpusim.internal.core.index.NodeTree;
import io.github.xpusim.internal.core.lifecycle.NodeLifecycle;
import io.github.xpusim.internal.core.lifecycle.VmLease;
import io.github.xpusim.internal.core.physical.NodeState;
import io.github.xpusim.internal.core.random.KeyedRandom;
import io.github.xpusim.model.Device;
import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Registration;
import io.github.xpusim.model.Taint;
import io.github.xpusim.spi.Rules;
import io.github.xpusim.spi.Ties;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The cluster's nodes during a run, in groups of those that no job or allocator can tell apart. */
public final class Fleet {
  private record CardKey(DeviceModel model, int numa, Registration registration) {}

  private record GroupKey(
      int realm,
      String pool,
      int slots,
      Map<String, Long> resources,
      List<CardKey> cards,
      Map<String, String> labels,
      Map<String, String> annotations,
      List<Taint> taints,
      List<Taint> softTaints,
      boolean observed) {}

  /** Nodes whose CPU and memory differ by less than one part in so many share a group. */
  private static final int NEAR = 16;

  private final HostTable table;
  private final boolean pooled;
  private final List<Host> hosts = new ArrayList<>();
  private final List<NodeGroup<?>> groups = new ArrayList<>();
  private final Map<String, NamespaceUsage> namespaces = new HashMap<>();

  /** For each realm, the preference of its nodes. */
  private final int[] preferences;

  private final boolean prefersPools;
  private final Set<Host> starting = new LinkedHashSet<>();
  private final Ties ties;
  private final boolean exhaustive;
  private int present;
  private long lastRank;
  private long changes;

  /** For nodes that are always there. */
  public Fleet(ClusterSetup cluster, Set<String> selectorKeys) {
    this(cluster, selectorKeys, NodeLifecycle.LifecyclePlan.FIXED);
  }

  /**
   * Registers every node with its allocator.
   *
   * @param selectorKeys the labels that jobs select nodes by
   */
  public Fleet(
      ClusterSetup cluster, Set<String> selectorKeys, NodeLifecycle.LifecyclePlan nodeLifecycle) {
    ties = cluster.ties();
    exhaustive = cluster.engine() == SearchMode.EXHAUSTIVE;
    present = cluster.nodes().size();
    lastRank = present;
    table = new HostTable(present);
    pooled = cluster.allocator() instanceof PooledFleet;
    Map<GroupKey, List<NodeGroup<?>>> known = new HashMap<>();
    Set<String> labelKeys = new HashSet<>(selectorKeys);
    labelKeys.addAll(cluster.allocator().labelsRead());
    cluster.moving(0).forEach(job -> labelKeys.addAll(job.request().labelKeys()));
    // Where machines are sized for their jobs, pools of alike nodes may refuse different ones.
    boolean byPool = nodeLifecycle.leases();
    Map<Integer, IdentityHashMap<Rules<?>, Integer>> realms = new HashMap<>();
    List<Integer> ofRealms = new ArrayList<>();
    for (Node node : cluster.nodes()) {
      Rules<?> rules = cluster.allocator().rulesFor(node);
      int preference = cluster.preference().applyAsInt(node);
      int realm =
          realms
              .computeIfAbsent(preference, unused -> new IdentityHashMap<>())
              .computeIfAbsent(rules, unused -> ofRealms.size());
      if (realm == ofRealms.size()) {
        ofRealms.add(preference);
      }
      List<NodeGroup<?>> alike =
          exhaustive
              ? new ArrayList<>()
              : known.computeIfAbsent(
                  groupKey(node, realm, byPool ? node.pool() : "", labelKeys),
                  unused -> new ArrayList<>());
      NodeGroup<?> group = firstNear(alike, node);
      if (group == null) {
        group = new NodeGroup<>(groups.size(), rules, realm, table);
        groups.add(group);
        alike.add(group);
      }
      // Different positions give different numbers, so ranks never tie.
      long rank =
          cluster.ties() == Ties.RANK
              ? KeyedRandom.bits(cluster.seed(), "rank", node.position())
              : node.position();
      table.setRank(node.position(), rank);
      hosts.add(group.add(node));
    }
    preferences = ofRealms.stream().mapToInt(Integer::intValue).toArray();
    prefersPools = realms.size() > 1;
    if (pooled) {
      hosts.forEach(host -> host.physical.ignoreCards());
    } else if (!exhaustive) {
      groups.forEach(
          group ->
              group.startCache(
                  (long) LedgerCache.MOST_MISSES * group.hosts().size() / hosts.size()));
    }
  }

  private static @Nullable NodeGroup<?> firstNear(List<NodeGroup<?>> alike, Node node) {
    for (NodeGroup<?> group : alike) {
      if (isNear(group.sample(), node)) {
        return group;
      }
    }
    return null;
  }

  private static boolean isNear(Node one, Node other) {
    return Math.abs(one.cpuMilli() - other.cpuMilli()) <= one.cpuMilli() / NEAR
        && Math.abs(one.memoryBytes() - other.memoryBytes()) <= one.memoryBytes() / NEAR;
  }

  /** Whether it is that of a pooled replay, of which only the waits are measured. */
  public boolean isPooled() {
    return pooled;
  }

  boolean isExhaustive() {
    return exhaustive;
  }

  HostTable table() {
    return table;
  }

  private static GroupKey groupKey(Node node, int realm, String pool, Set<String> keys) {

    List<CardKey> cards = new ArrayList<>();
    for (Device device : node.devices()) {
      cards.add(new CardKey(device.model(), device.numa(), device.registration()));
    }
    return new GroupKey(
        realm,
        pool,
        node.slots(),
        withoutDisk(node.resources()),
        cards,
        only(keys, node::label),
        only(keys, node.annotations()::get),
        node.taints(),
        node.softTaints(),
        node.observed());
  }

  /** Real nodes' disks all differ a little, so they count as a size within a group. */
  private static Map<String, Long> withoutDisk(Map<String, Long> resources) {
    Map<String, Long> others = new HashMap<>(resources);
    others.remove(Node.EPHEMERAL_STORAGE);
    return others;
  }

  private static Map<String, String> only(
      Set<String> keys, Function<String, @Nullable String> values) {
    Map<String, String> kept = new HashMap<>();
    keys.forEach(key -> kept.compute(key, (same, none) -> values.apply(key)));
    return kept;
  }

  public NamespaceUsage namespace(String name) {
    return namespaces.computeIfAbsent(name, unused -> new NamespaceUsage());
  }

  public void setState(Host host, NodeState state) {
    present +=
        (state == NodeState.ABSENT ? 0 : 1) - (host.physical.state() == NodeState.ABSENT ? 0 : 1);
    if (state == NodeState.STARTING) {
      starting.add(host);
    } else {
      starting.remove(host);
    }
    host.physical.setState(state);
    host.group.touch(host);
  }

  /** Makes an empty host a new machine, which comes after all others in order. */
  public void renew(Host host, @Nullable VmLease lease) {
    host.leaseTo(lease == null ? null : new LeaseClass(lease.user(), lease.vmType()));
    host.physical.resize(
        lease == null ? host.node.cpuMilli() : lease.cpuMilli(),
        lease == null ? host.node.memoryBytes() : lease.memoryBytes(),
        lease != null);
    if (ties != Ties.RANK) {
      host.group.rerank(host, ++lastRank);
    }
    host.group.touch(host);
  }

  /** Counts a change that is real, not tentative. */
  public void changed(Host host) {
    host.markChanged(++changes);
  }

  public long changes() {
    return changes;
  }

  /** How many nodes exist now. */
  public int present() {
    return present;
  }

  public Set<Host> starting() {
    return starting;
  }

  /** Whether a node that would take a replica of this request class is starting. */
  public boolean isProvisioning(RequestClass requestClass) {
    for (Host host : starting) {
      if (requestClass.couldUse(host)
          && host.isFor(requestClass.jobClass)
          && host.physical.hostHasRoom(requestClass.request)) {
        return true;
      }
    }
    return false;
  }

  public boolean hasAllReady(RequestClass requestClass) {
    return requestClass.hosts().allMatch(Host::isReady);
  }

  /** Whether a host that may have room for the candidate passes both tests. */
  public boolean anyWithRoom(
      GroupCandidate<?> candidate, FitWatcher.FitTest fitTest, Predicate<Host> test) {
    return any(candidate, fitTest, host -> fitTest.ask(candidate, host) && test.test(host));
  }

  /** False only if none of these nodes would take a replica. It asks no allocator. */
  public boolean mayHaveRoom(RequestClass requestClass, IntPredicate nodes) {
    Predicate<Host> among = host -> nodes.test(host.position);
    for (GroupCandidate<?> candidate : requestClass.candidates()) {
      if (any(candidate, FitWatcher.FitTest.FITS, among)) {
        return true;
      }
    }
    return false;
  }

  private boolean any(
      GroupCandidate<?> candidate, FitWatcher.FitTest fitTest, Predicate<Host> test) {
    if (exhaustive) {
      return candidate.group.hosts().stream().anyMatch(test);
    }
    if (fitTest == FitWatcher.FitTest.FITS && candidate.group.isSmall()) {
      List<Host> members = candidate.group.hosts();
      for (int i = 0; i < members.size(); i++) {
        if (members.get(i).mayFit(candidate.minimum) && test.test(members.get(i))) {
          return true;
        }
      }
      return false;
    }
    NodeTree<Host> tree = fitTest.tree(candidate);
    MinimumRequest minimum = fitTest.minimum(candidate);
    for (int at = tree.first(minimum); at != NodeTree.NONE; at = tree.after(at, minimum)) {
      if (test.test(tree.node(at))) {
        return true;
      }
    }
    return false;
  }

  /** In cluster order. */
  public List<Host> hosts() {
    return hosts;
  }

  public List<NodeGroup<?>> groups() {
    return groups;
  }

  public int realms() {
    return preferences.length;
  }

  /** Whether some nodes are preferred to others. */
  public boolean prefersPools() {
    return prefersPools;
  }

  /** A job goes to the hosts with the lowest that have room for it. */
  public int preferenceOf(Host host) {
    return preferences[host.group.realm];
  }
}
