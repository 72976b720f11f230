package io.github.xpusim.internal.core.engine.move;

import io.github.xpusim.internal.core.engine.placement.TentativeChanges;
import io.github.xpusim.internal.core.engine.queue.Scheduler;
import io.github.xpusim.internal.core.engine.queue.WaitingJobs;
import io.github.xpusim.internal.core.engine.state.Host;
import io.github.xpusim.internal.core.engine.state.PendingJob;
import io.github.xpusim.internal.core.engine.state.RequestClass;
import io.github.xpusim.internal.core.lifecycle.DefragmentRules;
import io.github.xpusim.internal.core.lifecycle.EvictionReason;
import io.github.xpusim.model.DeviceRequest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One round of defragmentation. It makes room for the waiting jobs in their queue's order, and
 * spends the moves that are left on fragmentation.
 */
public final class DefragmentRound implements DefragmentRules.RoundInProgress {
  /** It stops looking for room after so many searches' worth of tries without a move. */
  private static final int MOST_SEARCHES = 4;

  private static final int MOST_WAITING = 2_000;

  /** With more jobs that fit but wait, the queue is what holds them, and not fragmentation. */
  private static final int MOST_UNSTARTED = 32;

  private final Movers movers;
  private final Scheduler scheduler;
  private final WaitingJobs waiting;
  private final @Nullable Compaction compaction;

  /** The kinds of job for which it found no room. */
  private final Set<RequestClass> refused = new HashSet<>();

  /** The nodes whose fragmentation is still to be lowered; null until it comes to that. */
  private @Nullable Deque<Host> sources;

  private int movesLeft;
  private boolean moved;

  /** Without a measure of fragmentation, it moves jobs only for those that wait. */
  public DefragmentRound(
      Movers movers, WaitingJobs waiting, int maxMoves, @Nullable NodeFragmentation fragmentation) {
    this.movers = movers;
    this.scheduler = movers.scheduler;
    this.waiting = waiting;
    compaction = fragmentation == null ? null : new Compaction(movers, fragmentation);
    // A pool has no boundary that a move could help with.
    movesLeft = movers.fleet.isPooled() ? 0 : maxMoves;
  }

  @Override
  public boolean advance() {
    if (movesLeft == 0) {
      return false;
    }
    movers.refresh();
    List<MovePlan.Move> moves;
    try (TentativeChanges promises = new TentativeChanges()) {
      moves = new RoundStep(promises).find();
    }
    movesLeft -= movers.execute(moves, EvictionReason.MOVE);
    moved |= !moves.isEmpty();
    return !moves.isEmpty();
  }

  @Override
  public boolean leftAnyForLater() {
    return moved || movers.deferredAny();
  }

  /** The search for the next moves, on the cluster as it stands. */
  private final class RoundStep {
    private final TentativeChanges promises;
    private final MovePlan plan;
    private final Clearings clearings;
    private final List<Host> emptiestFirst;
    private final long freeShares;
    private final double freeCpuMilli;

    /** The jobs that fit, and that their queue has not started yet. They keep their room. */
    private final List<PendingJob> unstarted = new ArrayList<>();

    /** The partitions in which a job has been left waiting. */
    private final Set<List<String>> blocked = new HashSet<>();

    RoundStep(TentativeChanges promises) {
      this.promises = promises;
      plan = movers.newPlan(promises);
      clearings = new Clearings(movers, plan);
      emptiestFirst =
          movers.fleet.hosts().stream()
              .filter(host -> waiting.size() > 0 && host.isReady())
              .sorted(
                  Comparator.<Host>comparingLong(host -> -host.physical.freeShare())
                      .thenComparingLong(host -> -host.physical.freeCpuMilli()))
              .toList();
      freeShares = emptiestFirst.stream().mapToLong(host -> host.physical.freeShare()).sum();
      freeCpuMilli =
          emptiestFirst.stream().mapToDouble(host -> (double) host.physical.roomCpuMilli()).sum();
    }

    List<MovePlan.Move> find() {
      boolean strict = !scheduler.controller().letsJobsPass();
      int seen = 0;
      for (PendingJob pending :
          waiting.size() == 0 ? Set.<PendingJob>of() : waiting.pendingJobs()) {
        if (++seen > MOST_WAITING
            || plan.tries() >= MOST_SEARCHES * plan.allowance()
            || unstarted.size() > MOST_UNSTARTED) {
          break;
        }

        List<String> partitions = pending.job.request().partitions();
        if (pending.heldFor() != null
            || !scheduler.isEligible(pending)
            || (strict && blocked.contains(partitions))) {
          continue;
        }
        if (!refused.contains(pending.requestClass)) {
          List<MovePlan.Move> moves = findRoomFor(pending);
          if (!moves.isEmpty()) {
            return moves;
          }
        }
        if (refused.contains(pending.requestClass) && blocked.add(partitions)) {
          scheduler.suppose().reserved(pending, promises);
        }
      }
      // A strict queue may be keeping nodes for the job that blocks it.
      boolean roomIsAwaited = !unstarted.isEmpty() || (strict && !blocked.isEmpty());
      return compaction == null || roomIsAwaited ? List.of() : findGain(compaction);
    }

    /** Without moves, the job ends up among the unstarted or the refused. */
    private List<MovePlan.Move> findRoomFor(PendingJob pending) {
      List<PendingJob> jobs = Stream.concat(unstarted.stream(), Stream.of(pending)).toList();
      List<MovePlan.Move> moves = List.of();
      try (TentativeChanges own = new TentativeChanges()) {
        scheduler.suppose().unreserved(pending, own);
        if (plan.hasRoomFor(jobs)) {
          unstarted.add(pending);
          return moves;
        }
        if (isEnoughFree(pending.requestClass)) {
          moves =
              plan.firstStageOf(
                  () ->
                      new RoomSearch(movers, plan, clearings, emptiestFirst, jobs).find(movesLeft));
        }
      }
      if (moves.isEmpty()) {
        refused.add(pending.requestClass);
      }
      return moves;
    }

    /** Parts of cards do not add up, as memory and compute may be free on different ones. */
    private boolean isEnoughFree(RequestClass wanted) {
      boolean whole = wanted.request.devices().stream().allMatch(DeviceRequest::isWhole);
      int replicas = wanted.gang.replicas();
      return !wanted.isOverQuota()
          && (double) replicas * (double) wanted.request.cpuMilli() <= freeCpuMilli
          && (!whole || replicas * wanted.leastCardShares() <= freeShares);
    }

    private List<MovePlan.Move> findGain(Compaction search) {
      if (sources == null) {
        sources = new ArrayDeque<>(search.sources());
      }
      long lastTry = plan.tries() + plan.allowance();
      while (!sources.isEmpty() && plan.tries() < lastTry) {
        List<MovePlan.Move> moves = search.find(sources.element(), plan, movesLeft);
        if (!moves.isEmpty()) {
          return moves;
        }
        sources.remove();
      }
      return List.of();
    }
  }
}
