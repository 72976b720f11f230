package io.github.xpusim.internal.core.engine;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.spi.Reservations;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The steps of which the backfilling queues are made. */
final class Backfill implements Reservations {
  /** A line's next job to try, and the shortest estimate that has been refused in that line. */
  private record Turn(Ticket ticket, long refusedMs) {}

  private final Scheduler scheduler;
  private final WaitingJobs waiting;
  private final Placer placer;
  private final Calendar calendar;

  /** The jobs that have come since reservations were last made for all; null until they are. */
  private @Nullable NavigableSet<Ticket> newcomers;

  /**
   * The jobs that could not start when their time came, since a job last ended. Each gets one more
   * reservation, lest two that can never start go on reserving behind each other for ever.
   */
  private final Set<Ticket> letDown = new HashSet<>();

  Backfill(Scheduler scheduler, WaitingJobs waiting, Placer placer, Calendar calendar) {
    this.scheduler = scheduler;
    this.waiting = waiting;
    this.placer = placer;
    this.calendar = calendar;
  }

  void add(Ticket ticket) {
    if (newcomers != null) {
      newcomers.add(ticket);
    }
  }

  void remove(Ticket ticket) {
    calendar.cancel(ticket);
    if (newcomers != null) {
      newcomers.remove(ticket);
    }
  }

  Placer.Gate gateFor(Ticket ticket) {
    return calendar.gateFor(ticket);
  }

  Placer.Gate outageGateFor(Ticket ticket) {
    return calendar.outageGateFor(ticket);
  }

  long nextDueMs() {
    return calendar.nextDueMs();
  }

  @Override
  public boolean anyFits() {
    return !waiting.tickets().isEmpty() && !waiting.headsThatFit().isEmpty();
  }

  @Override
  public void reserveFirst() {
    waiting.firstOfEachPartition(this::reserve);
  }

  @Override
  public void reserveRest() {
    for (Ticket ticket : newcomers == null ? waiting.tickets() : newcomers) {
      if (ticket.reservation == null) {
        reserve(ticket);
      }
    }
    newcomers = new TreeSet<>(waiting.order);
  }

  @Override
  public void reserveAgain() {
    letDown.clear();
    for (Ticket ticket : waiting.tickets()) {
      if (!calendar.isDue(ticket)) {
        reserve(ticket);
      }
    }
  }

  private boolean reserve(Ticket ticket) {
    Calendar.Reservation former = ticket.reservation;
    calendar.cancel(ticket);
    return !ticket.shape.isOverQuota()
        && calendar.reserve(ticket, placer.find(ticket, gateFor(ticket)), former);
  }

  @Override
  public void cancelAll() {
    calendar.cancelAll();
    newcomers = null;
  }

  @Override
  public void startAllThatFit() {
    PriorityQueue<Turn> turns =
        new PriorityQueue<>(Comparator.comparing(Turn::ticket, waiting.order));
    waiting.headsThatFit().forEach(head -> turns.add(new Turn(head, -1)));
    for (Turn turn = turns.poll(); turn != null; turn = turns.poll()) {
      Ticket ticket = turn.ticket;
      NavigableSet<Ticket> line = requireNonNull(ticket.shape.line).tickets;
      long refusedMs = turn.refusedMs;
      boolean reserved = ticket.reservation != null && !calendar.isDue(ticket);
      if (!reserved && !tryToStart(ticket)) {
        if (placer.find(ticket, Placer.Gate.OPEN) == null) {
          continue;
        }
        refusedMs = ticket.estimateMs();
      }
      // Where a job was refused, one of its shape that would stay as long or longer is too.
      for (Ticket next : line.tailSet(ticket, false)) {
        if (refusedMs < 0 || next.estimateMs() < refusedMs) {
          turns.add(new Turn(next, refusedMs));
          break;
        }
      }
    }
  }

  @Override
  public void startDue() {
    while (scheduler.preemptAheadOf(null)) {
      reserveAgain();
    }
    for (Ticket due = calendar.firstDue(); due != null; due = calendar.firstDue()) {
      // A job has overrun its estimate, a node has gone, or the allocator answers otherwise now.
      if (!tryToStart(due) && letDown.add(due) && !due.shape.isOverQuota()) {
        calendar.reserve(due, null, null);
      }
    }
    if (!letDown.isEmpty() && calendar.nextDueMs() == Execution.NEVER) {
      startAllThatFit();
    }
  }

  private boolean tryToStart(Ticket ticket) {
    calendar.cancel(ticket);
    List<Placement<?>> placements = placer.find(ticket, gateFor(ticket));
    if (placements != null) {
      scheduler.start(ticket, placements);
    }
    return placements != null;
  }
}
