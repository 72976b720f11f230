package io.github.xpusim.internal.core.engine;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.index.Room;
import io.github.xpusim.internal.core.index.WantTree;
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
import org.jspecify.annotations.Nullable;

/**
 * Tries a line on the whole cluster once. If it fits nowhere it is parked in an index, where only
 * nodes that have changed since look for it. A placement is such a change too, as fit is not always
 * monotone.
 */
final class IndexedFitFinder implements FitFinder {

  /** The earliest parked job that fitted a host, as of a version of that host. */
  private record Lead(Ticket ticket, Host host, long version) {}

  private final Comparator<Ticket> order;
  private final NodeSearch search;
  private final NavigableSet<Ticket> untried;
  private final List<WantTree<Ticket>> parkedByGroup;
  private final PriorityQueue<Lead> leads;
  private final HostSet changed;
  private final Map<Account, Set<Line>> parkedByAccount = new HashMap<>();
  private final Room room = new Room();

  IndexedFitFinder(Fleet fleet, NodeSearch search, Comparator<Ticket> order) {
    this.order = order;
    this.search = search;
    this.untried = new TreeSet<>(order);
    this.parkedByGroup = fleet.groups().stream().map(group -> new WantTree<Ticket>(order)).toList();
    this.leads = new PriorityQueue<>(Comparator.comparing(Lead::ticket, order));
    this.changed = new HostSet(fleet);
  }

  @Override
  public @Nullable Match earliest() {
    for (int i = 0; i < changed.hosts().size(); i++) {
      ask(changed.hosts().get(i));
    }
    changed.clear();
    Lead lead = earliestLead();
    while (!untried.isEmpty()
        && (lead == null || order.compare(untried.first(), lead.ticket) < 0)) {
      Ticket ticket = untried.first();
      Placement<?> placement = search.best(ticket);
      if (placement != null) {
        return new Match(ticket, placement);
      }
      park(ticket);
    }
    return lead == null ? null : new Match(lead.ticket, requireNonNull(search.best(lead.ticket)));
  }

  private void ask(Host host) {
    WantTree<Ticket> parked = parkedByGroup.get(host.group.id);
    if (!parked.isEmpty()) {
      host.group.describe(host, room);
      Ticket ticket = parked.earliest(room, head -> head.shape.fitsOn(host));
      if (ticket != null) {
        leads.add(new Lead(ticket, host, host.version));
      }
    }
  }

  private @Nullable Lead earliestLead() {
    for (Lead lead = leads.peek(); lead != null; lead = leads.peek()) {
      boolean current = lead.version == lead.host.version;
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

  private void park(Ticket head) {
    untried.remove(head);
    List<WantTree.Entry<Ticket>> entries = new ArrayList<>(head.shape.candidates.size());
    for (Candidate<?> candidate : head.shape.candidates) {
      entries.add(parkedByGroup.get(candidate.group.id).add(candidate.want, head));
    }
    Line line = requireNonNull(head.shape.line);
    line.parked = entries;
    if (head.shape.account != null) {
      parkedByAccount
          .computeIfAbsent(head.shape.account, unused -> new LinkedHashSet<>())
          .add(line);
    }
  }

  private void unpark(Line line, Shape shape) {
    List<WantTree.Entry<Ticket>> entries = requireNonNull(line.parked);
    for (int i = 0; i < entries.size(); i++) {
      parkedByGroup.get(shape.candidates.get(i).group.id).remove(entries.get(i));
    }
    line.parked = null;
    if (shape.account != null) {
      requireNonNull(parkedByAccount.get(shape.account)).remove(line);
    }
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
      parkedByGroup.get(former.shape.candidates.get(i).group.id).replace(entries.get(i), after);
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
      for (Line line : List.copyOf(lines)) {
        Ticket head = line.tickets.first();
        unpark(line, head.shape);
        untried.add(head);
      }
    }
    forgetLeads();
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
