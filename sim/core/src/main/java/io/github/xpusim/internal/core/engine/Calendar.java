package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.supply.Outage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Who holds which node until when, by the estimates: running jobs, reservations and outages. */
final class Calendar {
  /**
   * A promised start.
   *
   * @param serial rises as times are set or changed
   */
  record Reservation(Ticket ticket, long fromMs, long serial, List<Hold> holds) {}

  private record Opening(Host host, Headcount.Batch batch) {}

  private final Fleet fleet;
  private final List<Agenda> agendas = new ArrayList<>();

  /** Room opens only where a hold ends, so these are the times worth trying. */
  private final NavigableSet<Hold> byEnd =
      new TreeSet<>(
          (a, b) ->
              a.untilMs != b.untilMs
                  ? Long.compare(a.untilMs, b.untilMs)
                  : Long.compare(a.serial, b.serial));

  private final NavigableSet<Reservation> reservations =
      new TreeSet<>(
          (a, b) ->
              a.fromMs != b.fromMs
                  ? Long.compare(a.fromMs, b.fromMs)
                  : Long.compare(a.serial, b.serial));

  private boolean hasOutages;
  private long serials;
  private long nowMs;

  Calendar(Fleet fleet) {
    this.fleet = fleet;
    fleet.hosts().forEach(host -> agendas.add(new Agenda(host)));
  }

  void add(Outage outage) {
    add(Hold.outage(fleet.hosts().get(outage.node()), outage, serials++));
    hasOutages = true;
  }

  void advanceTo(long timeMs) {
    nowMs = timeMs;
    while (!byEnd.isEmpty() && byEnd.first().untilMs <= nowMs && byEnd.first().isOutage()) {
      remove(byEnd.first());
    }
  }

  /** Enters a running job, or moves the end of its holds to where it is now expected. */
  void hold(Execution execution) {
    long untilMs = Math.max(nowMs + 1, execution.expectedEndMs());
    if (!execution.holds.isEmpty() && execution.holds.get(0).untilMs == untilMs) {
      return;
    }
    release(execution);
    List<Hold> holds = new ArrayList<>(execution.placements.size());
    for (Placement<?> placement : execution.placements) {
      holds.add(add(Hold.running(placement, execution.job.request(), untilMs, serials++)));
    }
    execution.holds = holds;
  }

  void release(Execution execution) {
    execution.holds.forEach(this::remove);
    execution.holds = List.of();
  }

  /** Lets through the placements with which the job, started now, keeps every promise. */
  Placer.Gate gateFor(Ticket ticket) {
    if (reservations.isEmpty() && !hasOutages) {
      return Placer.Gate.OPEN;
    }
    long untilMs = untilMs(ticket, nowMs);
    return (next, earlier) ->
        agendaOf(next.host()).allows(next, earlier, ticket.shape.request, nowMs, untilMs);
  }

  Placer.Gate outageGateFor(Ticket ticket) {
    long untilMs = untilMs(ticket, nowMs);
    return (next, earlier) -> !agendaOf(next.host()).hasOutage(nowMs, untilMs);
  }

  /**
   * Reserves the earliest start for a job that has no reservation, and says whether there is one.
   *
   * @param now where it could start now; null if it cannot
   * @param former the reservation that it had, if any
   */
  boolean reserve(Ticket ticket, @Nullable List<Placement<?>> now, @Nullable Reservation former) {
    if (now != null) {
      enter(ticket, nowMs, now.stream().map(Placement::host).toList(), now.get(0).model(), former);
      return true;
    }
    Shape shape = ticket.shape;
    // As the start moves later, a host's count can rise only where one of its holds ends.
    Map<Host, Headcount.Batch> counts = new HashMap<>();
    long counted = shape.isGang() ? countHostsWithRoom(ticket, counts) : 0;
    long timeMs = nowMs;
    Host last = null;
    for (Hold hold : byEnd) {
      if (hold.untilMs > timeMs) {
        if (timeMs > nowMs
            && counted >= shape.gang.replicas()
            && settle(ticket, timeMs, counts, former)) {
          return true;
        }
        timeMs = hold.untilMs;
        last = null;
      }
      if (timeMs > nowMs && hold.host != last) {
        counted += count(ticket, hold.host, timeMs, counts);
        last = hold.host;
      }
    }
    return timeMs > nowMs && settle(ticket, timeMs, counts, former);
  }

  private long countHostsWithRoom(Ticket ticket, Map<Host, Headcount.Batch> counts) {
    for (Candidate<?> candidate : ticket.shape.candidates) {
      fleet.anyWithRoom(
          candidate,
          Witnesses.Question.FITS,
          host -> {
            count(ticket, host, nowMs, counts);
            return false;
          });
    }
    return counts.values().stream().mapToLong(Headcount.Batch::replicas).sum();
  }

  /** Notes how many replicas could start on the host at this time, and gives the rise. */
  private int count(Ticket ticket, Host host, long timeMs, Map<Host, Headcount.Batch> counts) {
    Headcount.Batch batch = batchAt(ticket, host, timeMs);
    Headcount.Batch before = batch.replicas() == 0 ? counts.remove(host) : counts.put(host, batch);
    return batch.replicas() - (before == null ? 0 : before.replicas());
  }

  private Headcount.Batch batchAt(Ticket ticket, Host host, long timeMs) {
    return agendaOf(host).batchAt(ticket.shape, nowMs, timeMs, untilMs(ticket, timeMs));
  }

  /** Reserves this time on the first hosts that still have room then, if there are enough. */
  private boolean settle(
      Ticket ticket, long timeMs, Map<Host, Headcount.Batch> counts, @Nullable Reservation former) {
    boolean stale = ticket.shape.isGang() && (hasOutages || !reservations.isEmpty());
    List<Opening> openings = new ArrayList<>(counts.size());
    counts.forEach(
        (host, batch) ->
            openings.add(new Opening(host, stale ? batchAt(ticket, host, timeMs) : batch)));
    openings.sort(Comparator.comparingLong(opening -> opening.host.rank()));
    int replicas = ticket.shape.gang.replicas();
    Map<String, List<Host>> byModel = new HashMap<>();
    for (Opening opening : openings) {
      List<Host> hosts =
          byModel.computeIfAbsent(opening.batch.model(), unused -> new ArrayList<>());
      hosts.addAll(Collections.nCopies(opening.batch.replicas(), opening.host));
      if (hosts.size() >= replicas) {
        enter(ticket, timeMs, hosts.subList(0, replicas), opening.batch.model(), former);
        return true;
      }
    }
    return false;
  }

  private void enter(
      Ticket ticket,
      long fromMs,
      List<Host> hosts,
      @Nullable String model,
      @Nullable Reservation former) {
    long serial = former != null && former.fromMs == fromMs ? former.serial : serials++;
    List<Hold> holds = new ArrayList<>(hosts.size());
    Hold.Promise promise =
        new Hold.Promise(ticket.shape, ticket.shape.isGang() ? model : null, serial);
    for (Host host : hosts) {
      holds.add(add(Hold.reserved(host, promise, fromMs, untilMs(ticket, fromMs), serials++)));
    }
    Reservation reservation = new Reservation(ticket, fromMs, serial, holds);
    ticket.reservation = reservation;
    reservations.add(reservation);
  }

  void cancel(Ticket ticket) {
    Reservation reservation = ticket.reservation;
    if (reservation != null) {
      reservations.remove(reservation);
      reservation.holds.forEach(this::remove);
      ticket.reservation = null;
    }
  }

  void cancelAll() {
    while (!reservations.isEmpty()) {
      cancel(reservations.first().ticket);
    }
  }

  boolean isDue(Ticket ticket) {
    return ticket.reservation != null && ticket.reservation.fromMs <= nowMs;
  }

  @Nullable Ticket firstDue() {
    return nextDueMs() <= nowMs ? reservations.first().ticket : null;
  }

  long nextDueMs() {
    return reservations.isEmpty() ? Execution.NEVER : reservations.first().fromMs;
  }

  private Hold add(Hold hold) {
    agendaOf(hold.host).add(hold);
    if (hold.untilMs != Execution.NEVER) {
      byEnd.add(hold);
    }
    return hold;
  }

  private void remove(Hold hold) {
    agendaOf(hold.host).remove(hold);
    byEnd.remove(hold);
  }

  private Agenda agendaOf(Host host) {
    return agendas.get(host.node.position());
  }

  private static long untilMs(Ticket ticket, long fromMs) {
    return Execution.after(fromMs, Math.max(1, ticket.estimateMs()));
  }
}
