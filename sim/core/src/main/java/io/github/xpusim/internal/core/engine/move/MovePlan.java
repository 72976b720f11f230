package io.github.xpusim.internal.core.engine.move;

import io.github.xpusim.internal.core.engine.placement.TentativeChanges;
import io.github.xpusim.internal.core.engine.state.Host;
import io.github.xpusim.internal.core.engine.state.PendingJob;
import io.github.xpusim.internal.core.engine.state.Placement;
import io.github.xpusim.internal.core.engine.state.RunningJob;
import io.github.xpusim.internal.core.physical.NodeState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stack of moves that are only supposed. Searches and reservations see them as they see real
 * ones. A job goes where the allocator puts it with its own nodes closed, and at most once.
 */
final class MovePlan implements AutoCloseable {
  /** A job, and its new places. */
  record Move(RunningJob job, List<Placement<?>> to) {
    Stream<Host> hosts() {
      return Stream.concat(job.placements().stream(), to.stream()).map(Placement::host);
    }
  }

  private final Movers movers;
  private final List<Move> moves = new ArrayList<>();
  private final List<TentativeChanges> changes = new ArrayList<>();
  private long tries;

  /** Whether a service may lose several replicas to the plan, as it is to be made in stages. */
  private boolean inStages;

  private boolean needsStages;

  MovePlan(Movers movers) {
    this.movers = movers;
  }

  int size() {
    return moves.size();
  }

  List<Move> moves() {
    return List.copyOf(moves);
  }

  /** How much work has gone into it. Searches stop by this count, and never by a clock. */
  long tries() {
    return tries;
  }

  /** The tries that one search may take. */
  long allowance() {
    return 500 + 10L * movers.fleet.present();
  }

  void countTries(int more) {
    tries += more;
  }

  boolean contains(RunningJob job) {
    for (Move move : moves) {
      if (move.job == job) {
        return true;
      }
    }
    return false;
  }

  /** Whether any of its moves is from this node or to it. */
  boolean touches(Host host) {
    return moves.stream().flatMap(Move::hosts).anyMatch(touched -> touched == host);
  }

  /** Adds the job's move, and says whether it has one. */
  boolean add(RunningJob job) {
    tries++;
    if (contains(job) || !serviceCanSpare(job)) {
      return false;
    }
    PendingJob again = movers.restarted(job);
    TentativeChanges change = new TentativeChanges();
    movers.scheduler.suppose().left(job, change);
    List<Placement<?>> to;
    try (TentativeChanges closed = new TentativeChanges()) {
      job.placements().forEach(own -> closed.setState(own.host(), NodeState.DRAINING));
      to = find(again);
    }
    if (to == null || (isSplit(job, to) && !isSplit(job, job.placements()))) {
      change.close();
      return false;
    }
    movers.scheduler.suppose().started(again, to, change);
    moves.add(new Move(job, to));
    changes.add(change);
    return true;
  }

  private boolean serviceCanSpare(RunningJob job) {
    if (movers.mayMoveAfter(job, inStages ? List.of() : moves)) {
      return true;
    }
    needsStages |= movers.mayMoveAfter(job, List.of());
    return false;
  }

  /**
   * What the search finds. If it finds moves only when a service's replicas go one after another,
   * this gives those that can be made before the first replica has loaded again.
   */
  List<Move> firstStageOf(Supplier<List<Move>> search) {
    needsStages = false;
    List<Move> all = search.get();
    if (!all.isEmpty() || !needsStages) {
      return all;
    }
    inStages = true;
    all = search.get();
    inStages = false;
    int size = 0;
    while (size < all.size() && movers.mayMoveAfter(all.get(size).job, all.subList(0, size))) {
      size++;
    }
    return all.subList(0, size);
  }

  private static boolean isSplit(RunningJob job, List<Placement<?>> placements) {
    return job.job.gang().isSplitOver(placements.stream().map(each -> each.host().node).toList());
  }

  /** Adds their moves in order, until one has none. Says whether all had one. */
  boolean addAll(List<RunningJob> jobs) {
    for (RunningJob job : jobs) {
      if (!add(job)) {
        return false;
      }
    }
    return true;
  }

  /** Takes back all but so many moves. */
  void cutTo(int size) {
    while (moves.size() > size) {
      moves.remove(moves.size() - 1);
      changes.remove(changes.size() - 1).close();
    }
  }

  /** Whether these waiting jobs could all start now, in this order. */
  boolean hasRoomFor(List<PendingJob> jobs) {
    try (TentativeChanges started = new TentativeChanges()) {
      for (PendingJob pending : jobs) {
        tries++;
        List<Placement<?>> placements = find(pending);
        if (placements == null) {
          return false;
        }
        movers.scheduler.suppose().started(pending, placements, started);
      }
    }
    return true;
  }

  private @Nullable List<Placement<?>> find(PendingJob pending) {
    return movers.placer.find(pending, movers.scheduler.filterFor(pending));
  }

  /** Takes back all moves, and gives them without those that the goal does not need. */
  List<Move> takeNeeded(BooleanSupplier goal) {
    List<Move> needed = moves();
    for (int i = needed.size() - 1; i >= 0 && needed.size() > 1; i--) {
      List<RunningJob> others = new ArrayList<>(needed.stream().map(Move::job).toList());
      others.remove(i);
      cutTo(0);
      if (addAll(others) && goal.getAsBoolean()) {
        needed = moves();
        i = needed.size();
      }
    }
    cutTo(0);
    return needed;
  }

  @Override
  public void close() {
    cutTo(0);
  }
}
