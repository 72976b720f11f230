package io.github.xpusim.internal.core.engine;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.quota.Account;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The waiting jobs in their queue's order, in lines of one shape, and which of them fit. */
final class WaitingJobs {
  final Comparator<Ticket> order;
  private final NavigableSet<Ticket> tickets;
  private final FitFinder finder;

  /** The first job of each line. It is kept only once it has been asked for. */
  private @Nullable NavigableSet<Ticket> heads;

  /** The same by the partitions that they name, once a job has named any and it is asked for. */
  private @Nullable Map<List<String>, NavigableSet<Ticket>> headsByPartition;

  private boolean partitioned;

  /** The heads that fit, for as long as nothing has changed since that was found. */
  private @Nullable List<Ticket> fitting;

  WaitingJobs(Fleet fleet, Placer placer, RunSetup setup) {
    this.order = Ticket.order(setup.queue());
    this.tickets = new TreeSet<>(order);
    this.finder =
        setup.site().engine() == Engine.EXHAUSTIVE
            ? new FitFinder.Exhaustive(tickets, placer)
            : new IndexedFitFinder(fleet, placer, setup.queue());
  }

  void add(Ticket ticket) {
    tickets.add(ticket);
    ticket.waiting = true;
    Line line = ticket.shape.line;
    if (line == null) {
      line = new Line(order);
      ticket.shape.line = line;
      partitioned = partitioned || !ticket.shape.partitions().isEmpty();
    }
    Ticket head = line.head();
    line.tickets.add(ticket);
    if (line.head() == ticket) {
      headChanged(line, head, ticket);
    }
  }

  void remove(Ticket ticket) {
    tickets.remove(ticket);
    ticket.waiting = false;
    Line line = requireNonNull(ticket.shape.line);
    boolean wasHead = line.head() == ticket;
    line.tickets.remove(ticket);
    if (wasHead) {
      headChanged(line, ticket, line.head());
    }
    if (line.tickets.isEmpty()) {
      ticket.shape.line = null;
    }
    if (tickets.isEmpty()) {
      finder.emptied();
    }
  }

  private void headChanged(Line line, @Nullable Ticket before, @Nullable Ticket after) {
    finder.headChanged(line, before, after);
    fitting = null;
    if (heads != null && before != null) {
      heads.remove(before);
    }
    if (heads != null && after != null) {
      heads.add(after);
    }
    if (headsByPartition != null && before != null) {
      headsWith(before).remove(before);
    }
    if (headsByPartition != null && after != null) {
      headsWith(after).add(after);
    }
  }

  private NavigableSet<Ticket> headsWith(Ticket ticket) {
    return requireNonNull(headsByPartition)
        .computeIfAbsent(ticket.shape.partitions(), unused -> new TreeSet<>(order));
  }

  /**
   * Offers the heads in the queue's order, but no more of a partition once one of its own is taken.
   * Jobs that name no partition count as one.
   *
   * @return those taken, in order
   */
  List<Ticket> firstOfEachPartition(Predicate<Ticket> takes) {
    if (!partitioned) {
      for (Ticket head : heads()) {
        if (takes.test(head)) {
          return List.of(head);
        }
      }
      return List.of();
    }
    if (headsByPartition == null) {
      headsByPartition = new HashMap<>();
      heads().forEach(head -> headsWith(head).add(head));
    }
    NavigableSet<Ticket> next = new TreeSet<>(order);
    headsByPartition.values().stream()
        .filter(own -> !own.isEmpty())
        .forEach(own -> next.add(own.first()));
    List<Ticket> taken = new ArrayList<>();
    for (Ticket head = next.pollFirst(); head != null; head = next.pollFirst()) {
      if (takes.test(head)) {
        taken.add(head);
      } else {
        Optional.ofNullable(headsWith(head).higher(head)).ifPresent(next::add);
      }
    }
    return taken;
  }

  void changed(Host host) {
    finder.hostChanged(host);
    fitting = null;
  }

  void changed(Account account) {
    finder.accountChanged(account);
    fitting = null;
  }

  /** In the queue's order. */
  NavigableSet<Ticket> tickets() {
    return tickets;
  }

  /** The first job of each shape, in the queue's order. */
  NavigableSet<Ticket> heads() {
    if (heads == null) {
      heads = new TreeSet<>(order);
      tickets.stream()
          .map(ticket -> requireNonNull(ticket.shape.line).tickets.first())
          .forEach(heads::add);
    }
    return heads;
  }

  /** The first job that the scenario's quotas do not hold back. */
  @Nullable Ticket first() {
    if (tickets.isEmpty()) {
      return null;
    }
    Ticket first = tickets.first();
    return first.shape.isHeld()
        ? heads().stream().filter(head -> !head.shape.isHeld()).findFirst().orElse(null)
        : first;
  }

  FitFinder.@Nullable Match earliestThatFits() {
    FitFinder.Match match = finder.earliest();
    if (match == null) {
      fitting = List.of();
    }
    return match;
  }

  /** The first job of each shape that fits now, in the queue's order. */
  List<Ticket> headsThatFit() {
    if (fitting == null) {
      fitting = finder.all();
    }
    return fitting;
  }

  /** Whether it has been established, since the last change, that no waiting job fits. */
  boolean knownThatNoneFits() {
    return tickets.isEmpty() || (fitting != null && fitting.isEmpty());
  }
}
