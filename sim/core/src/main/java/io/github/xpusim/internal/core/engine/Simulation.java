package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.fragmentation.Fragmentation;
import io.github.xpusim.internal.core.metrics.ClusterMeter;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.Status;
import io.github.xpusim.internal.core.metrics.Waits;
import io.github.xpusim.internal.core.metrics.Window;
import io.github.xpusim.model.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run: single-threaded, and a pure function of its setup and its jobs. At each instant come the
 * completions, then the arrivals in trace order, then one scheduling pass.
 */
public final class Simulation {
  private static final String PAST_LIMIT = "the run reached limits.simulated_time";

  /** Sees jobs arrive and start, for an {@link Inquiry}. */
  interface Watcher {
    default void arrived(Ticket ticket) {}

    /** Before the placement is committed. */
    default void starting(Ticket ticket, Placement<?> placement, Waits waits) {}
  }

  private final RunSetup setup;
  private final Watcher watcher;
  private final Fleet fleet;
  private final Arrivals arrivals;
  private final WaitingJobs backlog;
  private final RunningJobs running;
  private final Causes causes;
  private final ClusterMeter clusterMeter;
  private final Outcomes outcomes;
  private final Diagnosis diagnosis;
  private final List<ClusterMeter.Probe> probes = new ArrayList<>();
  private final Changes changes;
  private long nowMs;
  private long wakeMs = Execution.NEVER;

  /**
   * Replays the jobs.
   *
   * @param source gives the profile's jobs in order of arrival, then null
   * @param sink takes each job's outcome, in no particular order
   */
  public static RunResult run(
      RunSetup setup,
      WorkloadProfile profile,
      Supplier<@Nullable Job> source,
      Consumer<JobOutcome> sink) {
    Simulation simulation = new Simulation(setup, profile, source, sink, new Watcher() {});
    while (simulation.step()) {
      // Until no job with an end can make progress.
    }
    return simulation.finish();
  }

  Simulation(
      RunSetup setup,
      WorkloadProfile profile,
      Supplier<@Nullable Job> source,
      Consumer<JobOutcome> sink,
      Watcher watcher) {
    this.setup = setup;
    this.watcher = watcher;
    boolean exhaustive = setup.site().engine() == Engine.EXHAUSTIVE;
    nowMs = Math.min(profile.firstSubmitMs(), setup.window().fromMs());
    fleet = new Fleet(setup.site(), profile.selectorKeys());
    changes = new Changes(fleet);
    running = new RunningJobs(setup.contention());
    backlog = new WaitingJobs(fleet, setup, new Departures());
    causes =
        exhaustive
            ? new ExhaustiveCauses(fleet, backlog)
            : new IndexedCauses(fleet, backlog, Ticket.order(setup.queue()));
    outcomes = new Outcomes(setup.window(), setup.site().residents().size(), sink);
    clusterMeter = new ClusterMeter(setup.window(), nowMs);
    List<Fragmentation> measures =
        fleet.groups().stream()
            .map(group -> setup.popularShapes().on(group.sample(), exhaustive))
            .toList();
    for (Host host : fleet.hosts()) {
      probes.add(clusterMeter.add(host.physical, measures.get(host.group.id)));
    }
    List<Resident> staying = setup.site().staying();
    for (int i = 0; i < staying.size(); i++) {
      Placement<?> placement = Adoption.of(staying.get(i), fleet);
      running.start(staying.get(i).job().submittedAt(nowMs), i, placement, Waits.NONE, nowMs);
      changed(placement);
    }
    List<Job> moving = setup.site().moving(nowMs);
    arrivals = new Arrivals(fleet, staying.size(), moving, source);
    diagnosis = new Diagnosis(profile.jobs() + moving.size(), profile.isBurst());
    settle();
  }

  /** Goes through the next instant, and says whether there was one. */
  boolean step() {
    long next = nextEventMs();
    if (next > setup.limitMs()) {
      return false;
    }
    advanceTo(next);
    complete();
    admit();
    wakeMs = backlog.schedule(nowMs);
    settle();
    return true;
  }

  RunResult finish() {
    boolean cutOff = nextEventMs() != Execution.NEVER;
    long windowEnd =
        setup.window().toMs() == Window.END_OF_RUN
            ? setup.window().fromMs()
            : setup.window().toMs();
    advanceTo(Math.max(nowMs, cutOff ? setup.limitMs() : Math.min(windowEnd, setup.limitMs())));
    closeBooks(cutOff);
    return new RunResult(
        outcomes.figures(clusterMeter), diagnosis.cautions(), diagnosis.backlogGrows(), cutOff);
  }

  long nowMs() {
    return nowMs;
  }

  Fleet fleet() {
    return fleet;
  }

  NavigableSet<Ticket> waiting() {
    return backlog.tickets();
  }

  List<Execution> running() {
    return running.all();
  }

  private long nextEventMs() {
    return Math.min(wakeMs, Math.min(running.nextDueMs(), arrivals.nextMs()));
  }

  private void advanceTo(long timeMs) {
    clusterMeter.advanceTo(timeMs);
    nowMs = timeMs;
  }

  private void complete() {
    while (running.nextDueMs() == nowMs) {
      Execution execution = running.endNext();
      changed(execution.placement);
      if (execution.overruns()) {
        outcomes.ran(execution, Status.KILLED, "it outlasted its time_limit", nowMs);
      } else {
        outcomes.ran(execution, Status.COMPLETED, "", nowMs);
      }
    }
  }

  private void admit() {
    while (arrivals.nextMs() == nowMs) {
      Ticket ticket = arrivals.take();
      diagnosis.arrived(ticket.shape, backlog.tickets().size());
      watcher.arrived(ticket);
      Optional<Hopeless> hopeless = Hopeless.of(ticket.shape, fleet);
      if (hopeless.isPresent()) {
        outcomes.neverStarted(ticket, hopeless.get().status(), hopeless.get().reason(), Waits.NONE);
      } else {
        backlog.add(ticket);
        changes.newcomers.add(ticket);
      }
    }
  }

  /** Records the state that will hold until the next event. */
  private void settle() {
    running.retime(nowMs);
    changes.newcomers.removeIf(ticket -> !ticket.waiting);
    causes.update(nowMs, changes);
    for (int i = 0; i < changes.hosts().size(); i++) {
      probes.get(changes.hosts().get(i).node.position()).read();
    }
    clusterMeter.count(running.size(), backlog.tickets().size());
    changes.clear();
  }

  private void changed(Placement<?> placement) {
    changes.add(placement);
    backlog.changed(placement);
  }

  private void closeBooks(boolean cutOff) {
    for (Execution execution : running.all()) {
      if (execution.job.durationMs() == Job.FOREVER) {
        outcomes.ran(execution, Status.RUNNING, "", Job.FOREVER);
      } else {
        String reason = cutOff ? PAST_LIMIT : "jobs that never end leave it no compute on its card";
        outcomes.ran(execution, Status.UNFINISHED, reason, Job.FOREVER);
      }
    }
    String stuck =
        running.size() == 0
            ? "it was still waiting with the cluster empty: the allocator refuses it, or a job ahead of it, on an empty node"
            : "it was still waiting when only jobs that never end were left";
    for (Ticket ticket : backlog.tickets()) {
      outcomes.neverStarted(
          ticket, Status.UNFINISHED, cutOff ? PAST_LIMIT : stuck, causes.leave(ticket, nowMs));
    }
    while (arrivals.nextMs() != Execution.NEVER) {
      outcomes.neverStarted(
          arrivals.take(), Status.UNFINISHED, PAST_LIMIT + " before it arrived", Waits.NONE);
    }
  }

  private final class Departures implements WaitingJobs.Exit {
    @Override
    public void start(Ticket ticket, Placement<?> placement) {
      Waits waits = causes.leave(ticket, nowMs);
      watcher.starting(ticket, placement, waits);
      Execution execution = running.start(ticket.job, ticket.sequence, placement, waits, nowMs);
      if (execution.memoryPressure > 1 && setup.onMemoryExhausted() == OnMemoryExhausted.KILL) {
        execution.release();
        outcomes.ran(execution, Status.KILLED, "its card ran out of memory as it started", nowMs);
      }
      changed(placement);
    }

    @Override
    public void drop(Ticket ticket, String reason) {
      outcomes.neverStarted(ticket, Status.DROPPED, reason, causes.leave(ticket, nowMs));
    }
  }
}
