package io.github.xpusim.internal.core.engine.move;

import io.github.xpusim.internal.core.engine.placement.TentativeChanges;
import io.github.xpusim.internal.core.engine.state.GroupCandidate;
import io.github.xpusim.internal.core.engine.state.PendingJob;
import io.github.xpusim.internal.core.engine.state.Placement;
import io.github.xpusim.internal.core.engine.state.RunningJob;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** With few movable jobs, tries every sequence of moves, shortest first, until waiting jobs fit. */
final class SequenceSearch {
  private static final int MOST_JOBS = 24;
  private static final int MOST_TRIES = 1_500;

  private final Movers movers;
  private final MovePlan plan;
  private final List<PendingJob> waiting;

  /** Those with the least to lose first. */
  private final List<RunningJob> movable;

  private final long lastTry;

  /** Whether any sequence has come to one move short of the present length. */
  private boolean reached;

  SequenceSearch(Movers movers, MovePlan plan, List<PendingJob> waiting) {
    this.movers = movers;
    this.plan = plan;
    this.waiting = waiting;
    movable =
        movers.fleet.hosts().stream()
            .flatMap(host -> movers.on(host).stream())
            .distinct()
            .limit(MOST_JOBS + 1)
            .sorted(Comparator.comparingLong(movers::lossOf))
            .toList();
    lastTry = plan.tries() + MOST_TRIES;
  }

  /** The moves, or none if it finds no way. */
  List<MovePlan.Move> find(int mostMoves) {
    if (mostMoves == 0 || movable.size() > MOST_JOBS || !hasRoomWithoutAll()) {
      return List.of();
    }
    reached = true;
    for (int length = 1; reached && length <= Math.min(mostMoves, movable.size()); length++) {
      reached = false;
      if (extend(length, new HashSet<>())) {
        return plan.takeNeeded(() -> plan.hasRoomFor(waiting));
      }
    }
    return List.of();
  }

  private boolean hasRoomWithoutAll() {
    try (TentativeChanges changes = new TentativeChanges()) {
      movable.forEach(job -> movers.scheduler.suppose().left(job, changes));
      return plan.hasRoomFor(waiting.subList(waiting.size() - 1, waiting.size()));
    }
  }

  /** Extends the plan to this length in every way, until one makes room. */
  private boolean extend(int length, Set<Object> seen) {
    int size = plan.size();
    boolean last = size + 1 == length;
    reached |= last;
    for (int i = 0; i < movable.size() && plan.tries() < lastTry; i++) {
      RunningJob job = movable.get(i);
      if (last
          ? !plan.contains(job) && leavesRoom(job) && plan.add(job) && plan.hasRoomFor(waiting)
          : plan.add(job) && seen.add(state()) && extend(length, seen)) {
        return true;
      }
      plan.cutTo(size);
    }
    return false;
  }

  /**
   * Whether one of its nodes would take a replica of a waiting job without it. A last move must.
   */
  private boolean leavesRoom(RunningJob job) {
    plan.countTries(1);
    try (TentativeChanges changes = new TentativeChanges()) {
      changes.removeJob(job);
      for (Placement<?> placement : job.placements()) {
        for (PendingJob pending : waiting) {
          GroupCandidate<?> candidate = pending.requestClass.on(placement.host());
          if (candidate != null && candidate.batchOn(placement.host(), 1).replicas() > 0) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Equal for plans that take the same jobs to the same cards, in whatever order. */
  private Object state() {
    Set<Object> places = new HashSet<>();
    for (MovePlan.Move move : plan.moves()) {
      move.to().forEach(to -> places.add(List.of(move.job(), to.host(), to.booking().shares())));
    }
    return places;
  }
}
