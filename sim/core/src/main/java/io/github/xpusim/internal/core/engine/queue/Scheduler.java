package io.github.xpusim.internal.core.engine.queue;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.engine.placement.Placer;
import io.github.xpusim.internal.core.engine.placement.TentativeChanges;
import io.github.xpusim.internal.core.engine.setup.RunSetup;
import io.github.xpusim.internal.core.engine.setup.SearchMode;
import io.github.xpusim.internal.core.engine.state.Fleet;
import io.github.xpusim.internal.core.engine.state.Host;
import io.github.xpusim.internal.core.engine.state.PendingJob;
import io.github.xpusim.internal.core.engine.state.Placement;
import io.github.xpusim.internal.core.engine.state.RunningJob;
import io.github.xpusim.internal.core.lifecycle.EvictionReason;
import io.github.xpusim.internal.core.lifecycle.Outage;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Hold;
import io.github.xpusim.spi.JobFit;
import io.github.xpusim.spi.JobQueue;
import io.github.xpusim.spi.NodeSelection;
import io.github.xpusim.spi.NodeWindow;
import io.github.xpusim.spi.QueueController;
import io.github.xpusim.spi.Reservations;
import io.github.xpusim.spi.StartedJob;
import io.github.xpusim.spi.WaitingJob;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Runs a queue's controller: tells it what happens, and does what it asks. */
public final class Scheduler implements JobQueue {
  /** Takes over the jobs that leave the queue or their nodes. */
  public interface QueueExit {
    void start(PendingJob pending, List<Placement<?>> placements);

    void drop(PendingJob pending, String reason);

    /** The job comes back through {@link #add}. */
    void evict(RunningJob running, EvictionReason cause);

    /** The job leaves the queue's order, and returns to it at once with a new rank. */
    void endWait(PendingJob pending);

    void beginWait(PendingJob pending);
  }

  /**
   * A fit.
   *
   * @param asOf the count of the cluster's changes when it was found; -1 if they were supposed
   */
  private record FoundFit(PendingJob job, List<Placement<?>> placements, long asOf)
      implements JobFit {
    @Override
    public List<Integer> nodes() {
      return Placement.nodesOf(placements);
    }
  }

  public final RetiredNodes retiredNodes = new RetiredNodes();

  private final Fleet fleet;
  private final RunSetup setup;
  private final WaitingJobs waiting;
  private final Comparator<WaitingJob> order;
  private final Placer placer;
  private final QueueExit exit;
  private final @Nullable Preemption preemption;
  private @Nullable QueueController controller;
  private @Nullable ReservationTable reservations;
  private long nowMs;
  private long timerMs = NEVER;
  private int openWhatIfs;

  public Scheduler(
      Fleet fleet, RunSetup setup, WaitingJobs waiting, Placer placer, QueueExit exit) {
    this.fleet = fleet;
    this.setup = setup;
    this.waiting = waiting;
    this.order = (a, b) -> waiting.order.compare((PendingJob) a, (PendingJob) b);
    this.placer = placer;
    this.exit = exit;
    this.preemption = setup.preempts() ? new Preemption(fleet, placer, setup) : null;
  }

  /** Moves the clock. The first call starts the controller. */
  public void advanceTo(long timeMs) {
    nowMs = timeMs;
    timerMs = timerMs <= nowMs ? NEVER : timerMs;
    if (controller == null) {
      controller = setup.queue().start(this);
    }
    if (reservations != null) {
      reservations.advanceTo(timeMs);
    }
  }

  public QueueController controller() {
    return requireNonNull(controller);
  }

  public void add(PendingJob pending) {
    enter(pending);
    controller().queued(pending);
  }

  private void enter(PendingJob pending) {
    enter(pending, controller().rank(pending));
  }

  private void enter(PendingJob pending, long rank) {
    pending.join(rank, nowMs);
    waiting.add(pending);
    exit.beginWait(pending);
  }

  public void remove(PendingJob pending) {
    if (!pending.isWaiting()) {
      throw new IllegalStateException("job " + pending.job.id() + " is not waiting");
    }
    waiting.remove(pending);
    if (reservations != null) {
      reservations.cancel(pending);
    }
    controller().dequeued(pending);
  }

  /** Takes an outage that is known in advance. */
  public void expect(Outage outage) {
    retiredNodes.add(outage);
    if (reservations != null) {
      reservations.add(outage);
    }
  }

  /** A job has taken its nodes with 1, or left them with -1. */
  public void runs(RunningJob running, int sign) {
    if (preemption != null) {
      preemption.runs(running, sign);
    }
    if (sign > 0) {
      retimed(running);
      controller().started(running);
      return;
    }
    if (reservations != null) {
      reservations.release(running);
    }
    controller().left(running);
  }

  /** A running job's expected end may have moved. */
  public void retimed(RunningJob running) {
    if (reservations != null) {
      reservations.hold(running);
    }
  }

  /** Runs a pass, and gives the time of the next timer or reservation. */
  public long schedule() {
    controller().schedule();
    requireNoWhatIf();
    long dueMs = reservations == null ? NEVER : reservations.nextDueMs();
    return dueMs > nowMs ? Math.min(timerMs, dueMs) : timerMs;
  }

  public boolean hasReservations() {
    return reservations != null;
  }

  /** A job that preempts may break reservations, but it cannot delay an outage. */
  public Placer.PlacementFilter outagesOf(PendingJob pending) {
    return reservations == null
        ? Placer.PlacementFilter.OPEN
        : reservations.outageFilterFor(pending);
  }

  public Suppositions suppose() {
    return new Suppositions(reservations);
  }

  /** Keeps a job off other jobs' reservations, and off known outages. */
  public Placer.PlacementFilter filterFor(PendingJob pending) {
    return reservations == null ? Placer.PlacementFilter.OPEN : reservations.filterFor(pending);
  }

  @Override
  public long nowMs() {
    return nowMs;
  }

  @Override
  public long seed() {
    return setup.cluster().seed();
  }

  @Override
  public void wakeAt(long timeMs) {
    timerMs = Math.max(timeMs, nowMs + 1);
  }

  @Override
  public List<Node> nodes() {
    return setup.cluster().nodes();
  }

  @Override
  public int nodesPresent() {
    return fleet.present();
  }

  @Override
  public boolean isReady(int node) {
    return fleet.hosts().get(node).isReady();
  }

  @Override
  public boolean hasExtender(int node) {
    return fleet.hosts().get(node).group.rules.isExtender();
  }

  @Override
  public List<StartedJob> runningOn(int node) {
    return List.copyOf(fleet.hosts().get(node).runningJobs().stream().distinct().toList());
  }

  @Override
  public boolean isEmpty() {
    return waiting.size() == 0;
  }

  @Override
  public Comparator<WaitingJob> order() {
    return order;
  }

  @Override
  public Iterable<WaitingJob> waiting() {
    return waiting.walk(waiting.pendingJobs());
  }

  @Override
  public Iterable<WaitingJob> heads() {
    return waiting.walk(waiting.heads());
  }

  @Override
  public Iterable<WaitingJob> alikeBehind(WaitingJob job) {
    return waiting.alikeBehind((PendingJob) job);
  }

  @Override
  public @Nullable WaitingJob nextShorterAlike(WaitingJob job, long estimateMs) {
    return waiting.nextShorterAlike((PendingJob) job, estimateMs);
  }

  @Override
  public List<Iterable<WaitingJob>> groupHeads(Function<Request, Object> key) {
    return waiting.groupHeads(key);
  }

  @Override
  public boolean isEligible(WaitingJob job) {
    return !job.isHeldByQuota()
        && !retiredNodes.leavesNoNodeFor(((PendingJob) job).requestClass, nowMs);
  }

  @Override
  public @Nullable WaitingJob firstEligible() {
    PendingJob first = waiting.first();
    return first == null || isEligible(first)
        ? first
        : waiting.heads().stream().filter(this::isEligible).findFirst().orElse(null);
  }

  @Override
  public void reorder(Runnable change) {
    if (reservations != null) {
      reservations.cancelAll();
    }
    List<PendingJob> all = List.copyOf(waiting.pendingJobs());
    for (PendingJob pending : all) {
      waiting.remove(pending);
      exit.endWait(pending);
    }
    change.run();
    all.forEach(this::enter);
  }

  @Override
  public void rerank(WaitingJob job, long rank) {
    PendingJob pending = (PendingJob) job;
    waiting.remove(pending);
    exit.endWait(pending);
    enter(pending, rank);
  }

  @Override
  public @Nullable JobFit find(WaitingJob job) {
    PendingJob pending = (PendingJob) job;
    boolean barred = reservations != null && openWhatIfs == 0 && !reservations.mayStart(pending);
    return barred ? null : fit(pending, placer.find(pending, filterFor(pending)));
  }

  @Override
  public @Nullable JobFit find(WaitingJob job, IntPredicate allowed) {
    PendingJob pending = (PendingJob) job;
    if (!fleet.mayHaveRoom(pending.requestClass, allowed)) {
      return null;
    }
    Placer.PlacementFilter filter = filterFor(pending);
    Placer.PlacementFilter both =
        (next, earlier) ->
            allowed.test(next.host().node.position()) && filter.allows(next, earlier);
    return fit(pending, placer.find(pending, both));
  }

  @Override
  public @Nullable JobFit findOn(WaitingJob job, List<Integer> nodes) {
    if (nodes.size() != job.job().gang().replicas()) {
      throw new IllegalArgumentException("give one node for each replica of job " + job.job().id());
    }
    PendingJob pending = (PendingJob) job;
    return fit(pending, placer.findOn(pending, nodes, filterFor(pending)));
  }

  @Override
  public NodeSelection preferring(NodeSelection rule) {
    return placer.preferring(rule);
  }

  @Override
  public @Nullable JobFit narrow(JobFit fit, NodeWindow window) {
    FoundFit found = (FoundFit) fit;
    return fit(found.job, placer.narrow(found.job, found.placements, filterFor(found.job), window));
  }

  @Override
  public @Nullable JobFit findIn(WaitingJob job, NodeWindow window) {
    PendingJob pending = (PendingJob) job;
    return fit(pending, placer.findIn(pending, filterFor(pending), window));
  }

  private @Nullable JobFit fit(PendingJob pending, @Nullable List<Placement<?>> placements) {
    return placements == null
        ? null
        : new FoundFit(pending, placements, openWhatIfs > 0 ? -1 : fleet.changes());
  }

  @Override
  public int mostNodesThatFit(WaitingJob job) {
    return placer.mostNodesThatFit((PendingJob) job);
  }

  @Override
  public boolean fitsOn(WaitingJob job, int node) {
    return ((PendingJob) job).requestClass.fitsOn(fleet.hosts().get(node));
  }

  @Override
  public boolean fitsHost(WaitingJob job, int node) {
    Host host = fleet.hosts().get(node);
    Request request = job.job().request();
    return host.isReady() && host.physical.hostHasRoom(request) && host.group.admits(request);
  }

  @Override
  public @Nullable JobFit earliestFit() {
    requireNoWhatIf();
    FitFinder.FittingJob match = waiting.earliestThatFits();
    if (match == null) {
      return null;
    }
    List<Placement<?>> placements = match.placements();
    return fit(
        match.pending(),
        placements != null
            ? placements
            : placer.find(match.pending(), Placer.PlacementFilter.OPEN));
  }

  @Override
  public @Nullable WaitingJob earliestThatFits() {
    requireNoWhatIf();
    FitFinder.FittingJob match = waiting.earliestThatFits();
    return match == null ? null : match.pending();
  }

  @Override
  public List<WaitingJob> headsThatFit() {
    requireNoWhatIf();
    return isEmpty() ? List.of() : Collections.unmodifiableList(waiting.headsThatFit());
  }

  @Override
  public WhatIf whatIf() {
    TentativeChanges changes = new TentativeChanges();
    openWhatIfs++;
    return new WhatIf() {
      @Override
      public void remove(StartedJob job) {
        if (!job.isReleased()) {
          changes.removeJob((RunningJob) job);
        }
      }

      @Override
      public void add(JobFit fit) {
        FoundFit found = (FoundFit) fit;
        found.placements.forEach(placement -> changes.add(placement, found.job.requestClass));
        changes.charge(found.job.requestClass.charge, 1);
      }

      @Override
      public void close() {
        changes.close();
        openWhatIfs--;
      }
    };
  }

  private void requireNoWhatIf() {
    if (openWhatIfs > 0) {
      throw new IllegalStateException("the queue must close its whatIf first");
    }
  }

  @Override
  public void start(JobFit fit) {
    requireNoWhatIf();
    FoundFit found = (FoundFit) fit;
    if (found.asOf != fleet.changes()) {
      throw new IllegalStateException(
          "the cluster has changed since job " + found.job.job.id() + " was tried; find it again");
    }
    remove(found.job);
    exit.start(found.job, found.placements);
  }

  @Override
  public boolean couldUse(WaitingJob job, int node) {
    return ((PendingJob) job).requestClass.couldUse(fleet.hosts().get(node));
  }

  @Override
  public void hold(WaitingJob job, Hold hold) {
    PendingJob pending = (PendingJob) job;
    if (pending.isWaiting() && pending.hold() != hold) {
      exit.endWait(pending);
      pending.hold(hold, nowMs);
      exit.beginWait(pending);
    }
  }

  @Override
  public void drop(WaitingJob job, String reason) {
    remove((PendingJob) job);
    exit.drop((PendingJob) job, reason);
  }

  @Override
  public void evict(StartedJob job) {
    requireNoWhatIf();
    if (!setup.queue().evicts() || !job.isEvictable()) {
      throw new IllegalStateException("evict needs QueuePolicy.evicts, and a job that isEvictable");
    }
    if (!job.isReleased()) {
      exit.evict((RunningJob) job, EvictionReason.PRIORITY);
    }
  }

  @Override
  public boolean preempt(WaitingJob job) {
    PendingJob pending = (PendingJob) job;
    List<RunningJob> victims = victimsOf(pending);
    for (RunningJob victim : victims) {
      exit.evict(victim, requireNonNull(preemption).cause(pending, victim));
    }
    if (!victims.isEmpty()) {
      start(requireNonNull(fit(pending, placer.find(pending, outagesOf(pending)))));
    }
    return !victims.isEmpty();
  }

  @Override
  public boolean preemptAheadOf(@Nullable WaitingJob limit) {
    if (preemption != null && preemption.hasVictims()) {
      for (PendingJob head : waiting.heads()) {
        if (limit != null && order.compare(head, limit) >= 0) {
          return false;
        }
        if (preemption.mayEvict(head) && preempt(head)) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public boolean canPreempt(WaitingJob job) {
    return !victimsOf((PendingJob) job).isEmpty();
  }

  private List<RunningJob> victimsOf(PendingJob pending) {
    requireNoWhatIf();
    return preemption == null ? List.of() : preemption.victims(pending, outagesOf(pending), nowMs);
  }

  @Override
  public boolean hasPreemption() {
    return preemption != null;
  }

  @Override
  public Reservations reservations() {
    if (reservations == null) {
      if (controller != null) {
        throw new IllegalStateException("ask for the reservations first in QueuePolicy.start");
      }
      reservations =
          new ReservationTable(fleet, placer, setup.cluster().engine() == SearchMode.EXHAUSTIVE);
    }
    return reservations;
  }
}
