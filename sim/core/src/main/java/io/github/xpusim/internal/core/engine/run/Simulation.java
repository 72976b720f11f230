package io.github.xpusim.internal.core.engine.run;

import io.github.xpusim.internal.core.engine.placement.ExistingPodBooking;
import io.github.xpusim.internal.core.engine.placement.Placer;
import io.github.xpusim.internal.core.engine.setup.ClusterSetup;
import io.github.xpusim.internal.core.engine.setup.ExistingPod;
import io.github.xpusim.internal.core.engine.setup.RunResult;
import io.github.xpusim.internal.core.engine.setup.RunSetup;
import io.github.xpusim.internal.core.engine.setup.SearchMode;
import io.github.xpusim.internal.core.engine.setup.WorkloadProfile;
import io.github.xpusim.internal.core.engine.state.Fleet;
import io.github.xpusim.internal.core.engine.state.Host;
import io.github.xpusim.internal.core.engine.state.PendingJob;
import io.github.xpusim.internal.core.engine.state.Placement;
import io.github.xpusim.internal.core.engine.state.RequestClasses;
import io.github.xpusim.internal.core.engine.state.RunningJob;
import io.github.xpusim.internal.core.fragmentation.Fragmentation;
import io.github.xpusim.internal.core.lifecycle.ClusterController;
import io.github.xpusim.internal.core.lifecycle.NodeLifecycle;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.JobStatus;
import io.github.xpusim.internal.core.metrics.MeasuredWindow;
import io.github.xpusim.internal.core.metrics.RunFigures;
import io.github.xpusim.internal.core.metrics.WaitCause;
import io.github.xpusim.internal.core.metrics.meter.ClusterMeter;
import io.github.xpusim.internal.core.service.ReplicaStep;
import io.github.xpusim.internal.core.service.ServiceController;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Node;
import io.github.xpusim.spi.QueueEvents;
import io.github.xpusim.spi.StartedJob;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run: single-threaded, and a pure function of its setup and its jobs. At each instant come the
 * completions, the changes of nodes, the arrivals in trace order, and then one scheduling pass. A
 * queue may take the events in another order: see {@link QueueEvents}.
 */
public final class Simulation {
  private static final String PAST_LIMIT = "the run reached limits.simulated_time";

  /** Sees jobs arrive, start and come back, so that one of them can be explained. */
  public interface JobObserver {
    default void arrived(PendingJob pending) {}

    /** Before the placements are committed. */
    default void starting(PendingJob pending, List<Placement<?>> placements) {}

    default void evicted(PendingJob pending) {}

    /** The job has taken its nodes with 1, and left them with -1. */
    default void runs(RunningJob running, int sign) {}
  }

  private final RunSetup setup;
  private final Fleet fleet;
  private final Arrivals arrivals;
  private final JobLifecycle jobLifecycle;
  private final RunningJobs running;
  private final EngineControls controls;
  private final NodeLifecycle nodeLifecycle;
  private final ClusterMeter clusterMeter;
  private final OutcomeRecorder outcomes;
  private final RunWarnings warnings;
  private final IdleWaitLimit idleWaitLimit;
  private final InstantEvents events = new InstantEvents();
  private final List<ClusterController> controllers = new ArrayList<>();
  private @Nullable ServiceController services;
  private long nowMs;
  private long wakeMs = RunningJob.NEVER;

  /** Whether nodes changed after the last pass, so that another is due at once. */
  private boolean movedAfterPass;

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
    Simulation simulation = new Simulation(setup, profile, source, sink, new JobObserver() {});
    while (simulation.step()) {
      // Until no job with an end can make progress.
    }
    return simulation.finish();
  }

  public Simulation(
      RunSetup setup,
      WorkloadProfile profile,
      Supplier<@Nullable Job> source,
      Consumer<JobOutcome> sink,
      JobObserver observer) {
    this.setup = setup;
    ClusterSetup cluster = setup.cluster();
    List<ExistingPod> staying = cluster.staying();
    // Controllers and the cost begin at time 0, however late the first job comes.
    boolean fixed = setup.nodeLifecycle() == NodeLifecycle.LifecyclePlan.FIXED;
    long latestStartMs =
        fixed && setup.controllers().stream().noneMatch(ClusterController.Factory::beginsAtTimeZero)
            ? Long.MAX_VALUE
            : 0;
    nowMs = Math.min(latestStartMs, Math.min(profile.firstSubmitMs(), setup.window().fromMs()));
    fleet = new Fleet(cluster, selectorKeys(profile, staying), setup.nodeLifecycle());
    RequestClasses requestClasses = new RequestClasses(fleet, setup);
    Placer placer = new Placer(fleet, setup);
    outcomes = new OutcomeRecorder(setup.window(), cluster, !fleet.isPooled(), sink);
    jobLifecycle =
        new JobLifecycle(setup, fleet, requestClasses, placer, outcomes, observer, profile.endMs());
    running = jobLifecycle.running;
    jobLifecycle.advanceTo(nowMs);
    for (int i = 0; i < staying.size(); i++) {
      jobLifecycle.bookExistingPod(
          staying.get(i).job().submittedAt(nowMs), i, ExistingPodBooking.of(staying.get(i), fleet));
    }
    List<Job> moving = cluster.moving(nowMs);
    arrivals = new Arrivals(requestClasses, staying.size(), moving, source);
    controls = new EngineControls(setup, fleet, requestClasses, arrivals, placer, jobLifecycle);
    nodeLifecycle = setup.nodeLifecycle().start(controls, nowMs);
    if (!fixed) {
      jobLifecycle.consult(nodeLifecycle);
      controllers.add(nodeLifecycle);
    }
    setup.controllers().forEach(factory -> controllers.add(factory.start(controls, nowMs)));
    controllers.forEach(jobLifecycle::reportTo);
    for (ClusterController controller : controllers) {
      if (controller instanceof ServiceController ofServices) {
        services = ofServices;
        outcomes.reportReplicasTo(ofServices::ended);
      }
    }
    idleWaitLimit = new IdleWaitLimit(nodeLifecycle, jobLifecycle, profile.endMs());
    List<Node> nodes = fleet.hosts().stream().map(host -> host.physical.node()).toList();
    clusterMeter =
        new ClusterMeter(setup.window(), nowMs, leastEndMs(), nodeLifecycle.costMeter(), nodes);
    if (!fleet.isPooled()) {
      running.chargeTo(clusterMeter.chargeback());
    }
    boolean exhaustive = cluster.engine() == SearchMode.EXHAUSTIVE;
    List<Fragmentation> measures =
        fleet.groups().stream()
            .map(group -> setup.popularRequests().on(group.sample(), exhaustive))
            .toList();
    for (Host host : fleet.isPooled() ? List.<Host>of() : fleet.hosts()) {
      clusterMeter.add(host.physical, measures.get(host.group.id));
    }
    warnings = new RunWarnings(profile.jobs() + moving.size(), profile.isBurst());
    settle();
  }

  /** A pod that stays must look for another node only if it can lose its own. */
  private Set<String> selectorKeys(WorkloadProfile profile, List<ExistingPod> staying) {
    Set<String> keys = new HashSet<>(profile.selectorKeys());
    setup.controllers().forEach(factory -> keys.addAll(factory.selectorKeys()));
    for (ExistingPod existingPod : staying) {
      if (existingPod.movable()
          && (setup.nodeLifecycle().evicts() || !setup.controllers().isEmpty())) {
        keys.addAll(existingPod.job().request().labelKeys());
      }
    }
    return keys;
  }

  /** Goes through the next instant, and says whether there was one. */
  public boolean step() {
    long next = nextEventMs();
    if (next > setup.limitMs()) {
      return false;
    }
    if (running.nextDueMs() != RunningJob.NEVER || controllersWillEndJobs()) {
      idleWaitLimit.jobRan(next);
    }
    advanceTo(next);
    events.takeAll();
    wakeMs = jobLifecycle.scheduler.schedule();
    long changes = fleet.changes();
    int waiting = jobLifecycle.waiting.size();
    for (int i = 0; i < controllers.size(); i++) {
      controllers.get(i).settle(nowMs);
    }
    movedAfterPass = fleet.changes() != changes || jobLifecycle.waiting.size() != waiting;
    wakeMs = movedAfterPass ? nowMs : wakeMs;
    settle();
    return true;
  }

  /** The events of the present instant. */
  private final class InstantEvents implements QueueEvents {
    private List<RunningJob> ending = List.of();
    private boolean nodesActed;

    /** The queue takes what it wants first. */
    void takeAll() {
      ending = List.of();
      nodesActed = false;
      jobLifecycle.scheduler.controller().takeEvents(this);
      endAll();
      changeNodes();
      while (admitNext()) {
        // Until the instant's last arrival.
      }
    }

    @Override
    public List<StartedJob> ending() {
      if (running.nextDueMs() == nowMs) {
        ending = new ArrayList<>();
        while (running.nextDueMs() == nowMs) {
          ending.add(running.takeNext());
        }
        ending.sort(Comparator.comparingLong(runningJob -> runningJob.serial));
      }
      return Collections.unmodifiableList(ending);
    }

    @Override
    public void end(StartedJob job) {
      if (!job.isReleased() && ((RunningJob) job).dueMs() == nowMs) {
        jobLifecycle.complete((RunningJob) job);
      }
    }

    @Override
    public void endAll() {
      for (int i = 0; i < ending.size(); i++) {
        end(ending.get(i));
      }
      while (running.nextDueMs() == nowMs) {
        jobLifecycle.complete(running.takeNext());
      }
    }

    @Override
    public boolean changeNodes() {
      if (!nodesActed) {
        nodesActed = true;
        for (int i = 0; i < controllers.size(); i++) {
          controllers.get(i).act(nowMs);
        }
      }
      return movedAfterPass || jobLifecycle.changes.stateChanged();
    }

    @Override
    public boolean admitNext() {
      while (arrivals.nextMs() == nowMs) {
        boolean ofWorkload = !arrivals.hasSubmitted();
        PendingJob pending = arrivals.take();
        if (ofWorkload) {
          warnings.arrived(pending.requestClass, waitingJobs());
        }
        if (jobLifecycle.admit(pending)) {
          return true;
        }
      }
      return false;
    }
  }

  public RunResult finish() {
    boolean cutOff = nextEventMs() != RunningJob.NEVER;
    advanceTo(Math.max(nowMs, cutOff ? setup.limitMs() : leastEndMs()));
    finishMeters(cutOff);
    controllers.forEach(controller -> controller.finish(nowMs, cutOff));
    running.all().forEach(job -> running.closeTabs(job, nowMs));
    Map<String, Long> cautions = jobLifecycle.evictionLoops.cautions();
    cautions.putAll(warnings.warningTexts());
    RunFigures figures = outcomes.figures(clusterMeter);
    controls.mover.report(figures.summary());
    List<ReplicaStep> replicas = List.of();
    if (services != null) {
      services.report(figures);
      cautions.putAll(services.cautions());
      replicas = services.timeline();
    }
    return new RunResult(figures, cautions, warnings.backlogGrows(), cutOff, replicas);
  }

  public long nowMs() {
    return nowMs;
  }

  public Fleet fleet() {
    return fleet;
  }

  public NavigableSet<PendingJob> waiting() {
    return jobLifecycle.waiting.pendingJobs();
  }

  public WaitCause causeOf(PendingJob waiting) {
    WaitCause held = waiting.heldFor();
    return held != null ? held : jobLifecycle.causes.causeOf(waiting);
  }

  /** The queue's own reason for not starting a job that fits, if it gives one. */
  public Optional<String> queueReason(PendingJob waiting) {
    return jobLifecycle.scheduler.controller().whyWaiting(waiting);
  }

  /** Where a job stands with its queue, in the queue's words; empty if it has none. */
  public String queueStanding(PendingJob job) {
    return jobLifecycle.scheduler.controller().describe(job).orElse("");
  }

  public List<RunningJob> running() {
    return running.all();
  }

  /** Controllers could act for ever, so their timers count only while a job may gain by them. */
  private long nextEventMs() {
    long ofJobs = Math.min(Math.min(running.nextDueMs(), running.nextIdleMs()), arrivals.nextMs());
    ofJobs = ofJobs == RunningJob.NEVER && wakesInVain() ? ofJobs : Math.min(ofJobs, wakeMs);
    long ofControllers = ClusterController.NEVER;
    for (int i = 0; i < controllers.size(); i++) {
      ofControllers = Math.min(ofControllers, controllers.get(i).nextMs());
    }
    if (ofControllers >= ofJobs || ofJobs != RunningJob.NEVER) {
      return Math.min(ofJobs, ofControllers);
    }
    boolean awaited =
        ofControllers <= windowEndMs()
            || controllersWillEndJobs()
            || (jobLifecycle.waiting.size() > 0 && idleWaitLimit.lastsUntil(ofControllers, nowMs));
    return awaited ? ofControllers : RunningJob.NEVER;
  }

  private boolean controllersWillEndJobs() {
    for (int i = 0; i < controllers.size(); i++) {
      if (controllers.get(i).willEndJobs()) {
        return true;
      }
    }
    return false;
  }

  /** With no job left to end or arrive, a queue's timers and reservations could go on for ever. */
  private boolean wakesInVain() {
    long untilMs = idleWaitLimit.untilMs();
    return wakeMs > nowMs
        && (waiting().isEmpty()
            || (jobLifecycle.scheduler.hasReservations() && wakeMs > untilMs)
            || nowMs - IdleWaitLimit.MOST_IDLE_MS > Math.max(untilMs, windowEndMs()));
  }

  private long windowEndMs() {
    MeasuredWindow window = setup.window();
    return window.toMs() == MeasuredWindow.END_OF_RUN ? window.fromMs() : window.toMs();
  }

  private long leastEndMs() {
    return Math.min(windowEndMs(), setup.limitMs());
  }

  private void advanceTo(long timeMs) {
    clusterMeter.advanceTo(timeMs);
    jobLifecycle.advanceTo(timeMs);
    nowMs = timeMs;
  }

  /** Records the state that will hold until the next event. */
  private void settle() {
    jobLifecycle.settle();
    List<Host> changed = jobLifecycle.changes.hosts();
    for (int i = 0; i < changed.size() && !fleet.isPooled(); i++) {
      clusterMeter.read(changed.get(i).physical);
    }
    clusterMeter.count(running.size() - (services == null ? 0 : services.running()), waitingJobs());
    jobLifecycle.changes.clear();
  }

  /** Without the replicas. */
  private int waitingJobs() {
    return jobLifecycle.waiting.size() - (services == null ? 0 : services.waiting());
  }

  private void finishMeters(boolean cutOff) {
    for (RunningJob runningJob : running.all()) {
      if (runningJob.job.durationMs() == Job.FOREVER) {
        outcomes.add(runningJob.outcome(JobStatus.RUNNING, "", Job.FOREVER));
      } else {
        String reason =
            cutOff
                ? pastLimit(runningJob.job, runningJob.sequence)
                : "jobs that never end leave it no compute on its card";
        outcomes.add(runningJob.outcome(JobStatus.UNFINISHED, reason, Job.FOREVER));
      }
    }
    for (PendingJob pending : waiting()) {
      jobLifecycle.giveUp(
          pending,
          JobStatus.UNFINISHED,
          cutOff ? pastLimit(pending.job, pending.sequence) : whyStuck(pending));
    }
    while (arrivals.nextMs() != RunningJob.NEVER) {
      outcomes.unserved(arrivals.take(), JobStatus.UNFINISHED, PAST_LIMIT + " before it arrived");
    }
  }

  private String pastLimit(Job job, long sequence) {
    return jobLifecycle.evictionLoops.cutOff(job, sequence, PAST_LIMIT);
  }

  private String whyStuck(PendingJob pending) {
    if (pending.requestClass.isHeld()) {
      return "jobs that never end use up its quota";
    }
    Optional<String> ofQueue = queueReason(pending);
    if (ofQueue.isPresent() && pending.heldFor() != null) {
      return ofQueue.get();
    }
    if (ofQueue.isPresent() && jobLifecycle.scheduler.find(pending) != null) {
      return "it would have fitted, but " + ofQueue.get();
    }
    boolean changing = setup.nodeLifecycle() != NodeLifecycle.LifecyclePlan.FIXED;
    if (changing
        && !jobLifecycle.scheduler.hasReservations()
        && jobLifecycle.waiting.headsThatFit().stream()
            .anyMatch(head -> head.requestClass == pending.requestClass)) {
      return "it would have fitted, but a job ahead of it, which did not, blocked the queue";
    }
    Optional<String> ofNodes = nodeLifecycle.whyWaiting(pending.job);
    if (ofNodes.isPresent()) {
      return ofNodes.get();
    }
    if (changing && !fleet.hasAllReady(pending.requestClass)) {
      return "nodes that could take it were not in service, and no more were coming";
    }
    return running.size() == 0
        ? "it was still waiting with the cluster empty: the allocator refuses it, or a job ahead of it, on an empty node"
        : "it was still waiting when only jobs that never end were left";
  }
}
