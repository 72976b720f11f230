package io.github.xpusim.internal.core.engine.queue;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.engine.state.Fleet;
import io.github.xpusim.internal.core.engine.state.GroupCandidate;
import io.github.xpusim.internal.core.engine.state.Host;
import io.github.xpusim.internal.core.engine.state.RequestClass;
import io.github.xpusim.internal.core.engine.state.ReservedSlot;
import io.github.xpusim.internal.core.engine.state.RunningJob;
import io.github.xpusim.internal.core.index.NodeTree;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The plans of all the hosts, and the searches that go over them. */
final class HostPlans {
  /** Asking so many hosts costs no more than a short walk through the cluster's ends. */
  private static final int FEW_HOSTS = 64;

  private final Fleet fleet;
  private final boolean exhaustive;
  private final HostPlan[] plans;

  /** All the slots that end, in that order. Null if every search asks the hosts instead. */
  private final @Nullable NavigableSet<ReservedSlot> byEnd;

  /** Reservations come and go far more often than jobs, so they enter it only once it is walked. */
  private boolean walked;

  HostPlans(Fleet fleet, boolean exhaustive) {
    this.fleet = fleet;
    this.exhaustive = exhaustive;
    this.plans =
        fleet.hosts().stream().map(host -> new HostPlan(host, exhaustive)).toArray(HostPlan[]::new);
    this.byEnd =
        exhaustive || plans.length > FEW_HOSTS ? new TreeSet<>(HostPlans::endingOrder) : null;
  }

  static int endingOrder(ReservedSlot a, ReservedSlot b) {
    return a.untilMs != b.untilMs
        ? Long.compare(a.untilMs, b.untilMs)
        : Long.compare(a.serial, b.serial);
  }

  HostPlan of(Host host) {
    return plans[host.position];
  }

  HostPlan[] of(RequestClass requestClass) {
    List<Host> hosts = hostsOf(requestClass);
    HostPlan[] own = new HostPlan[hosts.size()];
    for (int i = 0; i < own.length; i++) {
      own[i] = of(hosts.get(i));
    }
    return own;
  }

  NodeReservations on(Host host) {
    return of(host).node();
  }

  void add(ReservedSlot slot) {
    of(slot.host).add(slot);
    addEnd(slot);
  }

  /** See {@link HostPlan#append}. */
  void append(ReservedSlot slot) {
    of(slot.host).append(slot);
    addEnd(slot);
  }

  void remove(ReservedSlot slot) {
    of(slot.host).remove(slot);
    removeEnd(slot);
  }

  /** Cancels a reservation as one of all. */
  void cancelWithAll(ReservedSlot slot) {
    of(slot.host).cancelWithAll(slot);
    removeEnd(slot);
  }

  private void addEnd(ReservedSlot slot) {
    if (byEnd != null && slot.untilMs != RunningJob.NEVER && (walked || slot.reservedFor == null)) {
      byEnd.add(slot);
    }
  }

  private void removeEnd(ReservedSlot slot) {
    if (byEnd != null && (walked || slot.reservedFor == null)) {
      byEnd.remove(slot);
    }
  }

  /** The first end of any slot after this time. */
  long nextEndMs(long afterMs) {
    long endMs = RunningJob.NEVER;
    for (HostPlan plan : plans) {
      endMs = Math.min(endMs, plan.node().nextEndMs(afterMs));
    }
    return endMs;
  }

  /** False only if its hosts have too little room for a job of this class from now until then. */
  boolean mayHaveRoom(RequestClass requestClass, long nowMs, long untilMs) {
    int replicas = requestClass.gang.replicas();
    long most = 0;
    for (int i = 0; i < requestClass.candidates().size() && most < replicas; i++) {
      most += mostNow(requestClass, requestClass.candidates().get(i), nowMs, untilMs);
    }
    return most >= replicas;
  }

  /** Counts the replicas that might start in one group, until there are enough. */
  private long mostNow(
      RequestClass requestClass, GroupCandidate<?> candidate, long nowMs, long untilMs) {
    long most = 0;
    List<Host> hosts = candidate.group.hosts();
    if (candidate.group.isSmall()) {
      for (int i = 0; i < hosts.size(); i++) {
        if (hosts.get(i).mayFit(candidate.minimum)) {
          most += on(hosts.get(i)).mostNow(requestClass, nowMs, untilMs);
        }
      }
      return most;
    }
    NodeTree<Host> tree = candidate.tree();
    for (int at = tree.first(candidate.minimum);
        at != NodeTree.NONE && most < requestClass.gang.replicas();
        at = tree.after(at, candidate.minimum)) {
      most += on(tree.node(at)).mostNow(requestClass, nowMs, untilMs);
    }
    return most;
  }

  /**
   * Whether a search had better walk the cluster's ends than ask each of the class's hosts. The
   * more reservations there are, the longer that walk.
   */
  boolean walksEnds(RequestClass requestClass, int reservations) {
    return exhaustive || hostCount(requestClass) > FEW_HOSTS + reservations;
  }

  /** How many hosts the class's groups have. */
  static int hostCount(RequestClass requestClass) {
    int hosts = 0;
    for (int i = 0; i < requestClass.candidates().size(); i++) {
      hosts += requestClass.candidates().get(i).group.hosts().size();
    }
    return hosts;
  }

  /** Those of them that could ever take it. */
  static List<Host> hostsOf(RequestClass requestClass) {
    List<Host> hosts = new ArrayList<>();
    for (GroupCandidate<?> candidate : requestClass.candidates()) {
      hosts.addAll(candidate.group.hosts());
      if (!candidate.barred().isEmpty()) {
        hosts.removeAll(candidate.barred());
      }
    }
    return hosts;
  }

  /**
   * Makes the search by a walk of the ends.
   *
   * @param reserved the slots of all the reservations
   */
  StartSearch.@Nullable ReservedStart walkEnds(
      StartSearch search, Supplier<Stream<ReservedSlot>> reserved) {
    if (!walked) {
      walked = true;
      reserved.get().forEach(this::addEnd);
    }
    return search.byEnds(fleet, requireNonNull(byEnd));
  }
}
