package io.github.xpusim.internal.core.engine.run;

import io.github.xpusim.internal.core.engine.placement.Placer;
import io.github.xpusim.internal.core.engine.placement.Unschedulable;
import io.github.xpusim.internal.core.engine.queue.Scheduler;
import io.github.xpusim.internal.core.engine.queue.WaitingJobs;
import io.github.xpusim.internal.core.engine.setup.RunSetup;
import io.github.xpusim.internal.core.engine.state.Fleet;
import io.github.xpusim.internal.core.engine.state.Host;
import io.github.xpusim.internal.core.engine.state.InstantChanges;
import io.github.xpusim.internal.core.engine.state.JobHistory;
import io.github.xpusim.internal.core.engine.state.PendingJob;
import io.github.xpusim.internal.core.engine.state.Placement;
import io.github.xpusim.internal.core.engine.state.RequestClass;
import io.github.xpusim.internal.core.engine.state.RequestClasses;
import io.github.xpusim.internal.core.engine.state.RunningJob;
import io.github.xpusim.internal.core.engine.waitcause.WaitCauses;
import io.github.xpusim.internal.core.lifecycle.ClusterController;
import io.github.xpusim.internal.core.lifecycle.EvictionReason;
import io.github.xpusim.internal.core.lifecycle.NodeLifecycle;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.JobStatus;
import io.github.xpusim.internal.core.metrics.WaitCause;
import io.github.xpusim.internal.core.quota.QuotaAccount;
import io.github.xpusim.model.Job;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts, ends and evicts jobs, and updates quotas, wait causes and metrics. */
final class JobLifecycle implements Scheduler.QueueExit {
  final WaitingJobs waiting;
  final Scheduler scheduler;
  final RunningJobs running;
  final InstantChanges changes;
  final WaitCauses causes;
  final EvictionLoopDetector evictionLoops;

  private final RunSetup setup;
  private final Fleet fleet;
  private final RequestClasses requestClasses;
  private final OutcomeRecorder outcomes;
  private final Simulation.JobObserver observer;
  private final Consumer<QuotaAccount> accountChanged;

  private final List<ClusterController> controllers = new ArrayList<>();

  // Filled only in a run whose controllers act on jobs.
  private final IdentityHashMap<Job, PendingJob> waitingByJob = new IdentityHashMap<>();
  private final IdentityHashMap<Job, RunningJob> runningByJob = new IdentityHashMap<>();
  private final boolean tracksJobs;

  private long nowMs;

  JobLifecycle(
      RunSetup setup,
      Fleet fleet,
      RequestClasses requestClasses,
      Placer placer,
      OutcomeRecorder outcomes,
      Simulation.JobObserver observer,
      long lastSubmitMs) {
    this.setup = setup;
    this.fleet = fleet;
    this.requestClasses = requestClasses;
    this.outcomes = outcomes;
    this.observer = observer;
    tracksJobs = !setup.controllers().isEmpty();
    changes = new InstantChanges(fleet);
    evictionLoops = new EvictionLoopDetector(setup, lastSubmitMs);
    waiting = new WaitingJobs(fleet, placer, setup);
    scheduler = new Scheduler(fleet, setup, waiting, placer, this);
    running = new RunningJobs(setup.contention(), scheduler::retimed);
    causes = WaitCauses.of(setup.cluster(), fleet, waiting);
    accountChanged =
        account -> {
          changes.add(account);
          waiting.changed(account);
        };
  }

  /** From now on the controller is told of every job. */
  void reportTo(ClusterController controller) {
    controllers.add(controller);
  }

  boolean mayDisrupt(Collection<Job> jobs) {
    return controllers.stream().allMatch(controller -> controller.allowsDisruption(jobs));
  }

  @Nullable PendingJob findWaiting(Job job) {
    return waitingByJob.get(job);
  }

  @Nullable RunningJob findRunning(Job job) {
    return runningByJob.get(job);
  }

  /** From now on the queue knows the outages of the nodes. */
  void consult(NodeLifecycle listener) {
    evictionLoops.consult(listener);
    listener.outages().forEach(scheduler::expect);
  }

  void advanceTo(long timeMs) {
    nowMs = timeMs;
    scheduler.advanceTo(timeMs);
  }

  /** Puts a pod that is there at the start on its node. */
  void bookExistingPod(Job job, long sequence, Placement<?> placement) {
    run(
        new RunningJob.JobStart(
            job, sequence, JobHistory.NONE, requestClasses.chargeOf(job), false),
        List.of(placement));
  }

  /** Queues the job, or turns it away; says whether it waits. */
  boolean admit(PendingJob pending) {
    observer.arrived(pending);
    Optional<Unschedulable> unschedulable =
        Unschedulable.of(pending.job, pending.requestClass, fleet);
    if (unschedulable.isEmpty()) {
      enqueue(pending);
      return true;
    }
    outcomes.unserved(pending, unschedulable.get().status(), unschedulable.get().reason());
    if (unschedulable.get().status() == JobStatus.UNSCHEDULABLE) {
      controllers.forEach(controller -> controller.unschedulable(pending.job, nowMs));
    }
    return false;
  }

  private void enqueue(PendingJob pending) {
    scheduler.add(pending);
    if (tracksJobs) {
      waitingByJob.put(pending.job, pending);
    }
    for (int i = 0; i < controllers.size(); i++) {
      controllers.get(i).queued(pending.job, nowMs);
    }
  }

  @Override
  public void beginWait(PendingJob pending) {
    changes.add(pending);
  }

  @Override
  public void endWait(PendingJob pending) {
    WaitCause held = pending.heldFor();
    pending.recordWait(
        held == null
            ? causes.leave(pending, nowMs)
            : WaitCauses.allFor(held, nowMs - pending.sinceMs()));
  }

  private void dequeue(PendingJob pending) {
    if (tracksJobs) {
      waitingByJob.remove(pending.job);
    }
    endWait(pending);
  }

  @Override
  public void start(PendingJob pending, List<Placement<?>> placements) {
    dequeue(pending);
    observer.starting(pending, placements);
    RunningJob running =
        run(
            new RunningJob.JobStart(
                pending.job,
                pending.sequence,
                pending.history(),
                pending.requestClass.charge,
                true),
            placements);
    for (int i = 0; i < controllers.size(); i++) {
      controllers.get(i).dequeued(pending.job, running.nodes(), nowMs);
    }
    if (running.runsOutOfMemory(setup.onMemoryExhausted())) {
      end(running, JobStatus.KILLED, "its card ran out of memory as it started");
    }
  }

  @Override
  public void drop(PendingJob pending, String reason) {
    withdraw(pending, JobStatus.DROPPED, reason);
  }

  /** Ends a job that has been taken out of the queue, and tells the controllers. */
  void withdraw(PendingJob pending, JobStatus status, String reason) {
    giveUp(pending, status, reason);
    controllers.forEach(controller -> controller.dequeued(pending.job, List.of(), nowMs));
  }

  /** Ends a job that is waiting. */
  void giveUp(PendingJob pending, JobStatus status, String reason) {
    dequeue(pending);
    outcomes.unserved(pending, status, reason);
  }

  /** Ends a job that is due. */
  void complete(RunningJob running) {
    if (running.overruns()) {
      end(running, JobStatus.KILLED, "it outlasted its time_limit");
    } else {
      end(running, JobStatus.COMPLETED, "");
    }
  }

  void end(RunningJob running, JobStatus status, String reason) {
    release(running, status);
    outcomes.add(running.outcome(status, reason, nowMs));
  }

  @Override
  public void evict(RunningJob running, EvictionReason cause) {
    evict(running, true, cause);
  }

  /** Takes a job off its nodes, to wait again in its old place or, giving null, to end. */
  @Nullable PendingJob evict(RunningJob running, boolean requeue, EvictionReason cause) {
    if (running.dueMs() == nowMs) {
      // Under backfill an instant's ends come last, and its work is done.
      complete(running);
      return null;
    }
    String reason = cause.clause();
    Job job = running.job;
    RequestClass requestClass = requeue ? requestClasses.of(job) : null;
    if (requestClass == null || requestClass.candidates().isEmpty()) {
      JobHistory history = running.evicted(reason, nowMs, running.lossAt(nowMs, Job.FOREVER));
      release(running, JobStatus.KILLED);
      outcomes.add(
          JobOutcome.evicted(
              running.sequence,
              job,
              JobStatus.KILLED,
              reason,
              history.waits(),
              history.attempts(),
              nowMs));
      return null;
    }
    JobHistory history =
        running.evicted(reason, nowMs, running.lossAt(nowMs, setup.checkpointMs()));
    PendingJob pending = new PendingJob(job, running.sequence, requestClass, history);
    Optional<String> futile = evictionLoops.evicted(running, pending, cause, nowMs);
    if (futile.isPresent()) {
      release(running, JobStatus.UNFINISHED);
      outcomes.unserved(pending, JobStatus.UNFINISHED, futile.get());
      return null;
    }
    release(running, null);
    observer.evicted(pending);
    enqueue(pending);
    return pending;
  }

  private RunningJob run(RunningJob.JobStart start, List<Placement<?>> placements) {
    RunningJob runningJob = running.start(start, placements, nowMs);
    changed(runningJob, 1);
    if (tracksJobs) {
      runningByJob.put(start.job(), runningJob);
    }
    return runningJob;
  }

  private void release(RunningJob runningJob, @Nullable JobStatus status) {
    running.release(runningJob, nowMs);
    changed(runningJob, -1);
    if (status != null && status != JobStatus.UNFINISHED) {
      evictionLoops.movedOn(runningJob, nowMs);
    }
    if (tracksJobs) {
      runningByJob.remove(runningJob.job);
    }
    for (int i = 0; i < controllers.size(); i++) {
      controllers.get(i).left(runningJob.job, runningJob.nodes(), status, nowMs);
    }
  }

  private void changed(RunningJob running, int sign) {
    for (int i = 0; i < running.placements().size(); i++) {
      Placement<?> placement = running.placements().get(i);
      changed(placement.host());
      if (placement.namespace() != null) {
        accountChanged.accept(placement.namespace());
      }
    }
    running.charge.forEachWritten(accountChanged);
    scheduler.runs(running, sign);
    observer.runs(running, sign);
  }

  void changed(Host host) {
    fleet.changed(host);
    changes.add(host);
    waiting.changed(host);
  }

  /** Takes the state that will hold until the next event. */
  void settle() {
    running.beginIdling(nowMs, changes);
    running.retime(nowMs, changes.hosts());
    changes.keepWaitingJobs();
    causes.update(nowMs, changes);
  }
}
