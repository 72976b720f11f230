package io.github.xpusim.internal.core.engine.state;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.engine.state.LedgerCache.SharedLedger;
import io.github.xpusim.internal.core.index.FreeCapacity;
import io.github.xpusim.internal.core.index.NodeTree;
import io.github.xpusim.internal.core.physical.FullCards;
import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Outcome;
import io.github.xpusim.spi.Ranking;
import io.github.xpusim.spi.Rules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Nodes that are alike while empty, with their allocator's ledgers. A request is translated once
 * for all of them. They may differ a little in CPU and memory, and in their disks.
 */
public final class NodeGroup<L> {
  private static final int FEW_HOSTS = 4;

  public final int id;
  public final Rules<L> rules;

  /**
   * Scores compare only among groups of one realm, which is one set of rules and one preference.
   */
  public final int realm;

  private final List<Host> hosts = new ArrayList<>();

  private final Map<List<Long>, Host> firstOfSize = new LinkedHashMap<>();
  private long leastCpuMilli = Long.MAX_VALUE;
  private long leastMemoryBytes = Long.MAX_VALUE;
  private long leastDiskBytes = Long.MAX_VALUE;
  private boolean hasCountedResources;
  private final HostTable table;

  private final List<L> emptyLedgers = new ArrayList<>();

  /** Null for a host whose ledger has not yet been copied from its shared one. */
  private final List<@Nullable L> ledgers = new ArrayList<>();

  /** Empty unless there is a cache. */
  private final List<SharedLedger<L>> shared = new ArrayList<>();

  private @Nullable LedgerCache<L> cache;
  private final Map<Ranking<L>, NodeTree<Host>> byRanking = new HashMap<>();
  private final List<NodeTree<Host>> trees = new ArrayList<>();

  private final Ranking<L> unranked = ledger -> 0;
  private @Nullable NodeTree<Host> byPhysicalRoom;
  private long lastStamp = HostTable.UNUSED;

  NodeGroup(int id, Rules<L> rules, int realm, HostTable table) {
    this.table = table;
    this.id = id;
    this.rules = rules;
    this.realm = realm;
  }

  Host add(Node node) {
    Host host = new Host(node, this, hosts.size(), table);
    table.add(
        host,
        firstOfSize.putIfAbsent(
            List.of(node.cpuMilli(), node.memoryBytes(), node.capacityOf(Node.EPHEMERAL_STORAGE)),
            host));
    leastCpuMilli = Math.min(leastCpuMilli, node.cpuMilli());
    leastMemoryBytes = Math.min(leastMemoryBytes, node.memoryBytes());
    leastDiskBytes = Math.min(leastDiskBytes, node.capacityOf(Node.EPHEMERAL_STORAGE));
    hasCountedResources |= !node.resources().isEmpty();
    L emptyLedger = rules.register(node);
    hosts.add(host);
    emptyLedgers.add(emptyLedger);
    ledgers.add(emptyLedger);
    return host;
  }

  /**
   * Starts to remember decisions, if the allocator allows it. Call it after the last {@link #add}.
   */
  void startCache(long mostMisses) {
    if (rules.copyTo(emptyLedgers.get(0), emptyLedgers.get(0)) != null) {
      LedgerCache<L> started = new LedgerCache<>(rules, mostMisses);
      emptyLedgers.forEach(ledger -> shared.add(started.share(ledger)));
      cache = started;
    }
  }

  /** One host for each size of CPU, memory and disk. */
  public Stream<Host> oneOfEachSize() {
    return firstOfSize.values().stream();
  }

  public boolean hasCountedResources() {
    return hasCountedResources;
  }

  /** Whether its labels and taints let the request in. A pool tests its members' labels itself. */
  public boolean admits(Request request) {
    return rules instanceof CardPool
        ? request.toleratesAll(sample().taints())
        : request.mayUse(sample());
  }

  /** The hosts that are too small for the request, even when empty. */
  List<Host> tooSmallFor(Request request) {
    boolean firstFits = hosts.get(0).physical.timesWhenEmpty(request) > 0;
    if (firstOfSize.size() == 1
        || (firstFits
            && request.cpuMilli() <= leastCpuMilli
            && request.memoryBytes() <= leastMemoryBytes
            && request.amountOf(Node.EPHEMERAL_STORAGE) <= leastDiskBytes)) {
      return firstFits ? List.of() : hosts;
    }
    return hosts.stream().filter(host -> host.physical.timesWhenEmpty(request) == 0).toList();
  }

  public List<Host> hosts() {
    return hosts;
  }

  /** Whether asking each of its hosts costs no more than a look into their index. */
  public boolean isSmall() {
    return hosts.size() <= FEW_HOSTS;
  }

  /** A node that stands for all of them, in everything but CPU, memory and disk. */
  public Node sample() {
    return hosts.get(0).node;
  }

  /** What the allocator makes of the request on these nodes, or why they can never take it. */
  public Outcome<Claim<L>> claim(Request request) {
    Node node = sample();
    for (DeviceRequest part : request.devices()) {
      if (!part.resource().isEmpty()
          && !node.devices().isEmpty()
          && part.filter().acceptsVendor(node.vendor())
          && node.devices().stream().noneMatch(card -> card.registration().serves(part))) {
        return Outcome.refused("the node does not offer its cards as " + part.resource());
      }
    }
    return rules.claim(request.on(node), emptyLedgers.get(0));
  }

  public L emptyLedger(Host host) {
    return emptyLedgers.get(host.member);
  }

  public L ledger(Host host) {
    L ledger = ledgers.get(host.member);
    if (ledger == null) {
      ledger = requireNonNull(rules.copyTo(shared.get(host.member).ledger(), emptyLedger(host)));
      ledgers.set(host.member, ledger);
    }
    return ledger;
  }

  /** The allocator's answer for a claim that names no card and has no quota. */
  Outcome<Booking<L>> fit(Claim<L> claim, Host host) {
    return cache == null ? claim.fit(ledger(host)) : cache.fit(shared.get(host.member), claim);
  }

  /** See {@link LedgerCache#fullCards}. */
  @Nullable FullCards fullCards(Booking<L> booking, Job job) {
    return cache == null ? null : cache.fullCards(booking, job, sample());
  }

  /** Adds a booking, or else removes it. The physical ledger must change before the next search. */
  void book(Host host, Booking<L> booking, boolean add) {
    if (cache != null && cache.isOff()) {
      hosts.forEach(this::ledger);
      shared.clear();
      cache = null;
    }
    if (cache == null) {
      ledgers.set(
          host.member, add ? booking.addTo(ledger(host)) : booking.removeFrom(ledger(host)));
    } else {
      shared.set(host.member, cache.after(shared.get(host.member), booking, add));
      ledgers.set(host.member, null);
    }
    touch(host);
  }

  /** Records that something about the host has changed. */
  public void touch(Host host) {
    table.touch(host.position);
    lastStamp = host.stamp();
    for (int i = 0; i < trees.size(); i++) {
      trees.get(i).changed(host.member);
    }
  }

  /** The highest {@link Host#stamp} of its hosts. */
  public long stamp() {
    return lastStamp;
  }

  /** What puts the host's ledger back as it is now, as if it had never changed. */
  public Runnable save(Host host) {
    L ledger = ledger(host);

    SharedLedger<L> state = cache == null ? null : shared.get(host.member);
    long stamp = host.stamp();
    long groupStamp = lastStamp;
    return () -> {
      ledgers.set(host.member, ledger);
      if (cache != null) {
        shared.set(host.member, requireNonNull(state));
      }
      touch(host);
      table.setStamp(host.position, stamp);
      lastStamp = groupStamp;
    };
  }

  void rerank(Host host, long rank) {
    table.setRank(host.position, rank);
    trees.forEach(tree -> tree.rerank(host.member, rank));
  }

  /** What the host offers by its allocator's ledger. */
  public void describe(Host host, FreeCapacity free) {
    if (!host.describeHost(free)) {
      return;
    }
    if (cache == null) {
      rules.offer(ledger(host), free);
    } else {
      free.setCards(shared.get(host.member).offer());
    }
  }

  /** The hosts with their offers, in this order; with none, in order of rank. */
  NodeTree<Host> treeBy(@Nullable Ranking<L> ranking) {
    Ranking<L> order = ranking != null ? ranking : unranked;
    NodeTree<Host> tree = byRanking.get(order);
    if (tree == null) {
      tree = buildTree(host -> order.key(ledger(host)), this::describe);
      byRanking.put(order, tree);
    }
    return tree;
  }

  /** The hosts with what they physically have free. */
  NodeTree<Host> physicalTree() {
    if (byPhysicalRoom == null) {
      byPhysicalRoom = buildTree(host -> 0, Host::describePhysical);
    }
    return byPhysicalRoom;
  }

  private NodeTree<Host> buildTree(
      ToDoubleFunction<Host> key, BiConsumer<Host, FreeCapacity> free) {
    NodeTree<Host> tree = new NodeTree<>(hosts, Host::rank, key, free);
    trees.add(tree);
    return tree;
  }
}
