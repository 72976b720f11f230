package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.fragmentation.Fragmentation;
import io.github.xpusim.internal.core.metrics.ClusterMeter;
import io.github.xpusim.internal.core.metrics.JobMeter;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.Status;
import io.github.xpusim.internal.core.metrics.Waits;
import io.github.xpusim.internal.core.metrics.Window;
import io.github.xpusim.model.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run: single-threaded, and a pure function of its setup and its jobs. At each instant come the
 * completions, then the arrivals in trace order, then one scheduling pass.
 */
public final class Simulation {
  private static final String PAST_LIMIT = "the run reached limits.simulated_time";

  private final RunSetup setup;
  private final Supplier<@Nullable Job> source;
  private final Shapes shapes;
  private final WaitingJobs backlog;
  private final RunningJobs running;
  private final Causes causes;
  private final ClusterMeter clusterMeter;
  private final JobMeter jobMeter;
  private final Outcomes outcomes;
  private final Diagnosis diagnosis;
  private final List<ClusterMeter.Probe> probes = new ArrayList<>();
  private final HostSet changed;
  private final List<Ticket> newcomers = new ArrayList<>();
  private @Nullable Job nextJob;
  private long arrived;
  private long nowMs;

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
    return new Simulation(setup, profile, source, sink).replay();
  }

  private Simulation(
      RunSetup setup,
      WorkloadProfile profile,
      Supplier<@Nullable Job> source,
      Consumer<JobOutcome> sink) {
    this.setup = setup;
    this.source = source;
    boolean exhaustive = setup.engine() == Engine.EXHAUSTIVE;
    Fleet fleet = new Fleet(setup, profile.selectorKeys());
    nowMs = Math.min(profile.firstSubmitMs(), setup.window().fromMs());
    shapes = new Shapes(fleet);
    changed = new HostSet(fleet);
    running = new RunningJobs(setup.contention());
    backlog = new WaitingJobs(fleet, setup, new Departures());
    causes =
        exhaustive
            ? new ExhaustiveCauses(fleet, backlog)
            : new IndexedCauses(fleet, backlog, Ticket.order(setup.queue()));
    jobMeter = new JobMeter(setup.window());
    outcomes = new Outcomes(fleet, jobMeter, sink);
    diagnosis = new Diagnosis(profile);
    clusterMeter = new ClusterMeter(setup.window(), nowMs);
    List<Fragmentation> measures =
        fleet.groups().stream()
            .map(group -> setup.popularShapes().on(group.sample(), exhaustive))
            .toList();
    for (Host host : fleet.hosts()) {
      probes.add(clusterMeter.add(host.physical, measures.get(host.group.id)));
    }
  }

  private RunResult replay() {
    nextJob = source.get();
    while (nextEventMs() <= setup.limitMs()) {
      advanceTo(nextEventMs());
      complete();
      admit();
      setup.queue().schedule(backlog);
      settle();
    }
    boolean cutOff = nextEventMs() != Execution.NEVER;
    long windowEnd =
        setup.window().toMs() == Window.END_OF_RUN
            ? setup.window().fromMs()
            : setup.window().toMs();
    advanceTo(Math.max(nowMs, cutOff ? setup.limitMs() : Math.min(windowEnd, setup.limitMs())));
    closeBooks(cutOff);
    return new RunResult(
        jobMeter.finish(clusterMeter), diagnosis.cautions(), diagnosis.backlogGrows(), cutOff);
  }

  private long nextEventMs() {
    return Math.min(running.nextDueMs(), nextJob == null ? Execution.NEVER : nextJob.submitMs());
  }

  private void advanceTo(long timeMs) {
    clusterMeter.advanceTo(timeMs);
    nowMs = timeMs;
  }

  private void complete() {
    while (running.nextDueMs() == nowMs) {
      Execution execution = running.endNext();
      hostChanged(execution.placement.host());
      if (execution.overruns()) {
        outcomes.ran(execution, Status.KILLED, "it outlasted its time_limit", nowMs);
      } else {
        outcomes.ran(execution, Status.COMPLETED, "", nowMs);
      }
    }
  }

  private void admit() {
    for (; nextJob != null && nextJob.submitMs() == nowMs; nextJob = source.get()) {
      Ticket ticket = new Ticket(nextJob, arrived++, shapes.of(nextJob.request()));
      diagnosis.arrived(ticket.sequence, ticket.shape, backlog.tickets().size());
      if (ticket.shape.candidates.isEmpty()) {
        outcomes.hopeless(ticket);
      } else {
        backlog.add(ticket);
        newcomers.add(ticket);
      }
    }
  }

  /** Records the state that will hold until the next event. */
  private void settle() {
    running.retime(nowMs);
    newcomers.removeIf(ticket -> !ticket.waiting);
    causes.update(nowMs, newcomers, changed.hosts());
    for (int i = 0; i < changed.hosts().size(); i++) {
      probes.get(changed.hosts().get(i).node.position()).read();
    }
    clusterMeter.count(running.size(), backlog.tickets().size());
    newcomers.clear();
    changed.clear();
  }

  private void hostChanged(Host host) {
    changed.add(host);
    backlog.hostChanged(host);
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
    for (; nextJob != null; nextJob = source.get()) {
      Ticket ticket = new Ticket(nextJob, arrived++, shapes.of(nextJob.request()));
      outcomes.neverStarted(
          ticket, Status.UNFINISHED, PAST_LIMIT + " before it arrived", Waits.NONE);
    }
  }

  private final class Departures implements WaitingJobs.Exit {
    @Override
    public void start(Ticket ticket, Placement<?> placement) {
      Execution execution = running.start(ticket, placement, causes.leave(ticket, nowMs), nowMs);
      if (execution.memoryPressure > 1 && setup.onMemoryExhausted() == OnMemoryExhausted.KILL) {
        execution.release();
        outcomes.ran(execution, Status.KILLED, "its card ran out of memory as it started", nowMs);
      }
      hostChanged(placement.host());
    }

    @Override
    public void drop(Ticket ticket, String reason) {
      outcomes.neverStarted(ticket, Status.DROPPED, reason, causes.leave(ticket, nowMs));
    }
  }
}
