package io.github.xpusim.internal.core.engine;

import java.util.Collections;
import java.util.Comparator;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Gives each waiting job a turn when it arrives, and then after every so long. Turns need no events
 * while no job fits, so jobs are kept by the point in that period at which their turns fall.
 */
final class Retries {
  private final long delayMs;
  private final Comparator<Ticket> order;
  private final NavigableMap<Long, NavigableSet<Ticket>> byPhase = new TreeMap<>();
  private final PriorityQueue<Ticket> due;
  private long dueAtMs = Long.MIN_VALUE;

  Retries(long delayMs, Comparator<Ticket> order) {
    this.delayMs = delayMs;
    this.order = order;
    this.due = new PriorityQueue<>(order);
  }

  void add(Ticket ticket) {
    byPhase
        .computeIfAbsent(phase(ticket.job.submitMs()), unused -> new TreeSet<>(order))
        .add(ticket);
  }

  void remove(Ticket ticket) {
    byPhase.computeIfPresent(
        phase(ticket.job.submitMs()),
        (phase, tickets) -> tickets.remove(ticket) && tickets.isEmpty() ? null : tickets);
  }

  /** The next job, in the queue's order, whose turn is now and who has not had it. */
  @Nullable Ticket nextDue(long nowMs) {
    if (dueAtMs != nowMs) {
      dueAtMs = nowMs;
      due.clear();
      due.addAll(byPhase.getOrDefault(phase(nowMs), Collections.emptyNavigableSet()));
    }
    Ticket ticket = due.poll();
    while (ticket != null && !ticket.waiting) {
      ticket = due.poll();
    }
    return ticket;
  }

  /** The first turn after now. Some job must be waiting. */
  long nextTurnMs(long nowMs) {
    Long later = byPhase.higherKey(phase(nowMs));
    return nowMs - phase(nowMs) + (later != null ? later : delayMs + byPhase.firstKey());
  }

  private long phase(long timeMs) {
    return Math.floorMod(timeMs, delayMs);
  }
}
