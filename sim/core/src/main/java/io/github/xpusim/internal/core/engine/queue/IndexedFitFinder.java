package io.github.xpusim.internal.core.engine.queue;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.engine.placement.Placer;
import io.github.xpusim.internal.core.engine.state.Fleet;
import io.github.xpusim.internal.core.engine.state.Host;
import io.github.xpusim.internal.core.engine.state.HostSet;
import io.github.xpusim.internal.core.engine.state.NamespaceUsage;
import io.github.xpusim.internal.core.engine.state.PendingGroup;
import io.github.xpusim.internal.core.engine.state.PendingJob;
import io.github.xpusim.internal.core.engine.state.Placement;
import io.github.xpusim.internal.core.engine.state.RequestClass;
import io.github.xpusim.internal.core.index.FreeCapacity;
import io.github.xpusim.internal.core.index.PendingIndex;
import io.github.xpusim.internal.core.quota.QuotaAccount;
import io.github.xpusim.spi.QueuePolicy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Tries a pending group on the whole cluster once. If it fits nowhere it is parked in an index,
 * where only nodes that have changed since look for it. A placement is such a change too, as fit is
 * not always monotone. One node cannot tell whether a gang fits, so a gang that it has room for is
 * tried anew if the nodes together would take it. A group that a quota holds waits among the {@link
 * HeldHeads} instead.
 */
final class IndexedFitFinder implements FitFinder {
  /** The earliest parked job that fitted a host, as of a stamp of that host. */
  private record FitHint(PendingJob pending, Host host, long stamp) {}

  private final Placer placer;
  private final Comparator<PendingJob> order;
  private final NavigableSet<PendingJob> untried;
  private final List<PendingIndex<PendingJob>> singlesByGroup;
  private final List<PendingIndex<PendingJob>> gangsByGroup;
  private final PriorityQueue<FitHint> hints;
  private final HostSet changed;
  private final Map<QuotaAccount, Set<RequestClass>> parkedByNamespace = new HashMap<>();
  private final Set<QuotaAccount> changedNamespaces = new LinkedHashSet<>();
  private final HeldHeads held;

  /** The parked heads that a search of the index has met, and that a quota holds. */
  private final List<PendingJob> metHeld = new ArrayList<>();

  private final FreeCapacity free = new FreeCapacity();

  IndexedFitFinder(Fleet fleet, Placer placer, QueuePolicy queue) {
    this.order = PendingJob.order(queue);
    ToLongFunction<PendingJob> key = PendingJob.key(queue);
    this.placer = placer;
    this.untried = new TreeSet<>(order);
    this.singlesByGroup =
        fleet.groups().stream().map(group -> new PendingIndex<PendingJob>(order, key)).toList();
    this.gangsByGroup =
        fleet.groups().stream().map(group -> new PendingIndex<PendingJob>(order, key)).toList();
    this.hints = new PriorityQueue<>(Comparator.comparing(FitHint::pending, order));
    this.held = new HeldHeads(order);
    this.changed = new HostSet(fleet);
  }

  @Override
  public @Nullable FittingJob earliest() {
    reviewNamespaces();
    if (held.mayRelease()) {
      held.release(this::tryReleased);
    }
    for (int i = 0; i < changed.hosts().size(); i++) {
      ask(changed.hosts().get(i));
      recall(gangsByGroup, changed.hosts().get(i));
    }
    changed.clear();
    FitHint hint = earliestHint();
    while (!untried.isEmpty()
        && (hint == null || order.compare(untried.first(), hint.pending) < 0)) {
      PendingJob pending = untried.first();
      List<Placement<?>> placements = placer.find(pending, Placer.PlacementFilter.OPEN);
      if (placements != null) {
        return new FittingJob(pending, placements);
      }
      untried.remove(pending);
      park(pending);
    }
    return hint == null ? null : new FittingJob(hint.pending, null);
  }

  @Override
  public List<PendingJob> all() {
    reviewNamespaces();
    if (held.mayRelease()) {
      held.release(
          head -> {
            untried.add(head);
            return false;
          });
    }
    forgetHints();
    for (Host host : changed.hosts()) {
      recall(singlesByGroup, host);
      recall(gangsByGroup, host);
    }
    changed.clear();
    List<PendingJob> fitting = new ArrayList<>(untried.size());
    for (Iterator<PendingJob> heads = untried.iterator(); heads.hasNext(); ) {
      PendingJob head = heads.next();
      if (placer.fits(head)) {
        fitting.add(head);
      } else {
        heads.remove();
        park(head);
      }
    }
    return fitting;
  }

  private void ask(Host host) {
    PendingIndex<PendingJob> parked = singlesByGroup.get(host.group.id);
    if (!parked.isEmpty()) {
      host.group.describe(host, free);
      PendingJob pending =
          parked.earliest(free, head -> isAdmitted(head) && head.requestClass.fitsOn(host));
      if (pending != null) {
        hints.add(new FitHint(pending, host, host.stamp()));
      }
      moveHeld();
    }
  }

  /** A parked head that a quota holds would miss this host's change, so it must leave the index. */
  private boolean isAdmitted(PendingJob head) {
    boolean admitted = !head.requestClass.isHeld();
    if (!admitted) {
      metHeld.add(head);
    }
    return admitted;
  }

  private void moveHeld() {
    while (!metHeld.isEmpty()) {
      PendingJob head = metHeld.remove(metHeld.size() - 1);
      unpark(requireNonNull(head.requestClass.pendingGroup()), head.requestClass);
      held.add(head);
    }
  }

  /** Says whether a head that its quotas have let go fits. */
  private boolean tryReleased(PendingJob head) {
    boolean fits = placer.fits(head);
    if (fits) {
      untried.add(head);
    } else {
      park(head);
    }
    return fits;
  }

  /** Has every parked pending group that the host would take a replica of tried anew. */
  private void recall(List<PendingIndex<PendingJob>> byGroup, Host host) {
    PendingIndex<PendingJob> parked = byGroup.get(host.group.id);
    if (!parked.isEmpty()) {
      host.group.describe(host, free);
      List<PendingJob> heads = new ArrayList<>();
      parked.collect(free, heads);
      List<RequestClass> refused = new ArrayList<>();
      for (PendingJob head : heads) {
        if (isAdmitted(head) && mayFit(head.requestClass, host, refused)) {
          retry(head);
        }
      }
      moveHeld();
    }
  }

  /** Gangs that differ only in their quotas get one answer; {@code refused} gathers the noes. */
  private boolean mayFit(RequestClass requestClass, Host host, List<RequestClass> refused) {
    if (!requestClass.isGang()) {
      return requestClass.fitsOn(host);
    }
    for (int i = 0; i < refused.size() && !requestClass.accounts().isEmpty(); i++) {
      if (requestClass.needsTheSameAs(refused.get(i))) {
        return false;
      }
    }
    if (!requestClass.fitsOn(host)) {
      return false;
    }
    boolean fits = placer.nodesWouldTake(requestClass);
    if (!fits) {
      refused.add(requestClass);
    }
    return fits;
  }

  private @Nullable FitHint earliestHint() {
    for (FitHint hint = hints.peek(); hint != null; hint = hints.peek()) {
      boolean current = hint.stamp == hint.host.stamp();
      if (current && hint.pending.isWaiting()) {
        return hint;
      }
      hints.remove();
      if (current) {
        ask(hint.host);
      }
    }
    return null;
  }

  private PendingIndex<PendingJob> treeOf(RequestClass requestClass, int candidate) {
    return (requestClass.isGang() ? gangsByGroup : singlesByGroup)
        .get(requestClass.candidates().get(candidate).group.id);
  }

  private void park(PendingJob head) {
    RequestClass requestClass = head.requestClass;
    if (requestClass.isHeld()) {
      held.add(head);
      return;
    }
    List<PendingIndex.PendingEntry<PendingJob>> entries =
        new ArrayList<>(requestClass.candidates().size());
    for (int i = 0; i < requestClass.candidates().size(); i++) {
      entries.add(treeOf(requestClass, i).add(requestClass.candidates().get(i).minimum, head));
    }
    PendingGroup pendingGroup = requireNonNull(requestClass.pendingGroup());
    pendingGroup.setParked(List.copyOf(entries));
    for (QuotaAccount account : requestClass.accounts()) {
      if (account instanceof NamespaceUsage) {
        parkedByNamespace
            .computeIfAbsent(account, unused -> new LinkedHashSet<>())
            .add(requestClass);
      }
    }
  }

  private void unpark(PendingGroup pendingGroup, RequestClass requestClass) {
    List<PendingIndex.PendingEntry<PendingJob>> entries = requireNonNull(pendingGroup.parked());
    for (int i = 0; i < entries.size(); i++) {
      treeOf(requestClass, i).remove(entries.get(i));
    }
    pendingGroup.setParked(null);
    for (QuotaAccount account : requestClass.accounts()) {
      if (account instanceof NamespaceUsage) {
        requireNonNull(parkedByNamespace.get(account)).remove(requestClass);
      }
    }
  }

  private void retry(PendingJob head) {
    unpark(requireNonNull(head.requestClass.pendingGroup()), head.requestClass);
    untried.add(head);
  }

  @Override
  public void headChanged(
      PendingGroup pendingGroup, @Nullable PendingJob before, @Nullable PendingJob after) {
    if (before != null && held.has(before.requestClass)) {
      held.remove(before);
      if (after != null) {
        held.add(after);
      }
      return;
    }
    List<PendingIndex.PendingEntry<PendingJob>> entries = pendingGroup.parked();
    if (entries == null) {
      if (before != null) {
        untried.remove(before);
      }
      if (after != null) {
        untried.add(after);
      }
      return;
    }
    PendingJob former = requireNonNull(before);
    if (after == null) {
      unpark(pendingGroup, former.requestClass);
      return;
    }
    for (int i = 0; i < entries.size(); i++) {
      treeOf(former.requestClass, i).replace(entries.get(i), after);
    }
    if (former.isWaiting()) {
      // A newcomer went ahead of it, and may now be earlier than what the hints name.
      forgetHints();
    }
  }

  @Override
  public void accountChanged(QuotaAccount account) {
    if (parkedByNamespace.containsKey(account)) {
      changedNamespaces.add(account);
    }
    held.accountChanged(account);
    forgetHints();
  }

  /** An allocator may do anything with its namespace's use, so all its groups are tried afresh. */
  private void reviewNamespaces() {
    if (changedNamespaces.isEmpty()) {
      return;
    }
    for (QuotaAccount namespace : changedNamespaces) {
      List.copyOf(requireNonNull(parkedByNamespace.get(namespace)))
          .forEach(parked -> retry(headOf(parked)));
    }
    changedNamespaces.clear();
  }

  private static PendingJob headOf(RequestClass requestClass) {
    return requireNonNull(requireNonNull(requestClass.pendingGroup()).head());
  }

  @Override
  public void emptied() {
    hints.clear();
  }

  private void forgetHints() {
    hints.forEach(hint -> changed.add(hint.host));
    hints.clear();
  }

  @Override
  public void hostChanged(Host host) {
    changed.add(host);
  }
}
