package io.github.xpusim.internal.core.engine;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.index.Room;
import io.github.xpusim.internal.core.index.WantTree;
import io.github.xpusim.internal.core.quota.Account;
import io.github.xpusim.spi.QueuePolicy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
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
 * Tries a line on the whole cluster once. If it fits nowhere it is parked in an index, where only
 * nodes that have changed since look for it. A placement is such a change too, as fit is not always
 * monotone. One node cannot tell whether a gang fits, so a gang that it has room for is tried anew.
 */
final class IndexedFitFinder implements FitFinder {
  /** The earliest parked job that fitted a host, as of a stamp of that host. */
  private record Lead(Ticket ticket, Host host, long stamp) {}

  private final Placer placer;
  private final Comparator<Ticket> order;
  private final NavigableSet<Ticket> untried;
  private final List<WantTree<Ticket>> singlesByGroup;
  private final List<WantTree<Ticket>> gangsByGroup;
  private final PriorityQueue<Lead> leads;
  private final HostSet changed;
  private final Map<Account, Set<Line>> parkedByAccount = new HashMap<>();
  private final Room room = new Room();

  IndexedFitFinder(Fleet fleet, Placer placer, QueuePolicy queue) {
    this.order = Ticket.order(queue);
    ToLongFunction<Ticket> key = Ticket.key(queue);
    this.placer = placer;
    this.untried = new TreeSet<>(order);
    this.singlesByGroup =
        fleet.groups().stream().map(group -> new WantTree<Ticket>(order, key)).toList();
    this.gangsByGroup =
        fleet.groups().stream().map(group -> new WantTree<Ticket>(order, key)).toList();
    this.leads = new PriorityQueue<>(Comparator.comparing(Lead::ticket, order));
    this.changed = new HostSet(fleet);
  }

  @Override
  public @Nullable Match earliest() {
    for (int i = 0; i < changed.hosts().size(); i++) {
      ask(changed.hosts().get(i));
      recall(gangsByGroup, changed.hosts().get(i));
    }
    changed.clear();
    Lead lead = earliestLead();
    while (!untried.isEmpty()
        && (lead == null || order.compare(untried.first(), lead.ticket) < 0)) {
      Ticket ticket = untried.first();
      List<Placement<?>> placements = placer.find(ticket, Placer.Gate.OPEN);
      if (placements != null) {
        return new Match(ticket, placements);
      }
      park(ticket);
    }
    return lead == null
        ? null
        : new Match(lead.ticket, requireNonNull(placer.find(lead.ticket, Placer.Gate.OPEN)));
  }

  @Override
  public List<Ticket> all() {
    forgetLeads();
    for (Host host : changed.hosts()) {
      recall(singlesByGroup, host);
      recall(gangsByGroup, host);
    }
    changed.clear();
    for (Ticket ticket : List.copyOf(untried)) {
      if (placer.find(ticket, Placer.Gate.OPEN) == null) {
        park(ticket);
      }
    }
    return List.copyOf(untried);
  }

  private void ask(Host host) {
    WantTree<Ticket> parked = singlesByGroup.get(host.group.id);
    if (!parked.isEmpty()) {
      host.group.describe(host, room);
      Ticket ticket = parked.earliest(room, head -> head.shape.fitsOn(host));
      if (ticket != null) {
        leads.add(new Lead(ticket, host, host.stamp()));
      }
    }
  }

  /** Has every parked line that the host would take a replica of tried anew. */
  private void recall(List<WantTree<Ticket>> byGroup, Host host) {
    WantTree<Ticket> parked = byGroup.get(host.group.id);
    if (!parked.isEmpty()) {
      host.group.describe(host, room);
      List<Ticket> heads = new ArrayList<>();
      parked.collect(room, heads);
      heads.stream().filter(head -> head.shape.fitsOn(host)).forEach(this::retry);
    }
  }

  private @Nullable Lead earliestLead() {
    for (Lead lead = leads.peek(); lead != null; lead = leads.peek()) {
      boolean current = lead.stamp == lead.host.stamp();
      if (current && lead.ticket.waiting) {
        return lead;
      }
      leads.remove();
      if (current) {
        ask(lead.host);
      }
    }
    return null;
  }

  private WantTree<Ticket> treeOf(Shape shape, int candidate) {
    return (shape.isGang() ? gangsByGroup : singlesByGroup)
        .get(shape.candidates.get(candidate).group.id);
  }

  private void park(Ticket head) {
    untried.remove(head);
    Shape shape = head.shape;
    List<WantTree.Entry<Ticket>> entries = new ArrayList<>(shape.candidates.size());
    for (int i = 0; i < shape.candidates.size(); i++) {
      entries.add(treeOf(shape, i).add(shape.candidates.get(i).want, head));
    }
    Line line = requireNonNull(shape.line);
    line.parked = entries;
    for (Account account : shape.accounts) {
      parkedByAccount.computeIfAbsent(account, unused -> new LinkedHashSet<>()).add(line);
    }
  }

  private void unpark(Line line, Shape shape) {
    List<WantTree.Entry<Ticket>> entries = requireNonNull(line.parked);
    for (int i = 0; i < entries.size(); i++) {
      treeOf(shape, i).remove(entries.get(i));
    }
    line.parked = null;
    for (Account account : shape.accounts) {
      requireNonNull(parkedByAccount.get(account)).remove(line);
    }
  }

  private void retry(Ticket head) {
    unpark(requireNonNull(head.shape.line), head.shape);
    untried.add(head);
  }

  @Override
  public void headChanged(Line line, @Nullable Ticket before, @Nullable Ticket after) {
    List<WantTree.Entry<Ticket>> entries = line.parked;
    if (entries == null) {
      if (before != null) {
        untried.remove(before);
      }
      if (after != null) {
        untried.add(after);
      }
      return;
    }
    Ticket former = requireNonNull(before);
    if (after == null) {
      unpark(line, former.shape);
      return;
    }
    for (int i = 0; i < entries.size(); i++) {
      treeOf(former.shape, i).replace(entries.get(i), after);
    }
    if (former.waiting) {
      // A newcomer went ahead of it, and may now be earlier than what the leads name.
      forgetLeads();
    }
  }

  /** A quota bears on every node at once, so its lines are tried afresh. */
  @Override
  public void accountChanged(Account account) {
    Set<Line> lines = parkedByAccount.getOrDefault(account, Set.of());
    if (!lines.isEmpty()) {
      List.copyOf(lines).forEach(line -> retry(line.tickets.first()));
    }
    forgetLeads();
  }

  @Override
  public void emptied() {
    leads.clear();
  }

  private void forgetLeads() {
    leads.forEach(lead -> changed.add(lead.host));
    leads.clear();
  }

  @Override
  public void hostChanged(Host host) {
    changed.add(host);
  }
}
