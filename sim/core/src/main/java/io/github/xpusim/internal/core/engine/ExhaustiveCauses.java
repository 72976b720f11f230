package io.github.xpusim.internal.core.engine;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.metrics.Cause;
import io.github.xpusim.internal.core.metrics.Waits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The causes as they are defined: every waiting job is classified at every instant. */
final class ExhaustiveCauses implements Causes {
  private record Spell(Cause cause, long sinceMs) {}

  private record Standing(Reach reach, long size, boolean overQuota, Cause ifCovered) {}

  private final Fleet fleet;
  private final WaitingJobs backlog;
  private final Map<Ticket, Spell> spells = new HashMap<>();

  ExhaustiveCauses(Fleet fleet, WaitingJobs backlog) {
    this.fleet = fleet;
    this.backlog = backlog;
  }

  @Override
  public void update(long nowMs, Changes changes) {
    changes.newcomers.forEach(ticket -> ticket.causeMs = new long[Cause.COUNT]);
    Map<Shape, Standing> standings = new HashMap<>();
    Map<Reach, Long> left = new HashMap<>();
    for (Ticket ticket : backlog.tickets()) {
      Standing standing = standings.computeIfAbsent(ticket.shape, this::standing);
      long afterIt = left.computeIfAbsent(standing.reach, ExhaustiveCauses::free) - standing.size;
      left.put(standing.reach, afterIt);
      endSpell(ticket, nowMs);
      Cause cause = afterIt < 0 ? Cause.CAPACITY : standing.ifCovered;
      spells.put(ticket, new Spell(standing.overQuota ? Cause.QUOTA : cause, nowMs));
    }
  }

  private Standing standing(Shape shape) {
    Reach reach = Reach.of(shape);
    List<Host> hosts = fleet.hosts();
    return new Standing(
        reach,
        reach.sizeOf(shape),
        shape.isOverQuota(),
        Causes.ofCovered(
            hosts.stream().anyMatch(shape::fitsOn),
            hosts.stream().anyMatch(shape::hasPhysicalRoomOn)));
  }

  private static long free(Reach reach) {
    return reach.free(group -> group.hosts.stream().mapToLong(reach.resource()::freeOn).sum());
  }

  private void endSpell(Ticket ticket, long nowMs) {
    Spell spell = spells.remove(ticket);
    if (spell != null) {
      requireNonNull(ticket.causeMs)[Causes.slot(spell.cause)] += nowMs - spell.sinceMs;
    }
  }

  @Override
  public Waits leave(Ticket ticket, long nowMs) {
    endSpell(ticket, nowMs);
    return ticket.causeMs == null ? Waits.NONE : new Waits(ticket.causeMs);
  }
}
