package io.github.xpusim.internal.core.engine.run;

import io.github.xpusim.internal.core.engine.state.Host;
import io.github.xpusim.internal.core.engine.state.InstantChanges;
import io.github.xpusim.internal.core.engine.state.Placement;
import io.github.xpusim.internal.core.engine.state.RunningJob;
import io.github.xpusim.internal.core.metrics.meter.ChargebackMeter;
import io.github.xpusim.internal.core.physical.Occupancy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The jobs on nodes, in the order that they are due to end. */
final class RunningJobs {
  private final boolean contention;
  private final Consumer<RunningJob> onRetimed;
  private final EndTimeHeap byDueTime = new EndTimeHeap();
  private final List<RunningJob> toRetime = new ArrayList<>();
  private final Consumer<RunningJob> noteForRetiming = toRetime::add;

  /** The jobs that will go idle. One that is released stays until it comes first. */
  private final PriorityQueue<RunningJob> byIdleTime =
      new PriorityQueue<>(
          Comparator.comparingLong(RunningJob::idleFromMs).thenComparingLong(job -> job.serial));

  private final Consumer<Occupancy> updateTab = this::updateTab;
  private long tabsAtMs;
  private long started;
  private @Nullable ChargebackMeter chargeback;

  RunningJobs(boolean contention, Consumer<RunningJob> onRetimed) {
    this.contention = contention;
    this.onRetimed = onRetimed;
  }

  /**
   * Books the job. It gets its due time at the next {@link #retime}, unless it is released before.
   */
  RunningJob start(RunningJob.JobStart start, List<Placement<?>> placements, long nowMs) {
    RunningJob running = new RunningJob(start, placements, started++, nowMs, noteForRetiming);
    if (running.idleFromMs() != RunningJob.NEVER) {
      byIdleTime.add(running);
    }
    return running;
  }

  /** Takes the compute from the jobs whose {@code active_for} is over. */
  void beginIdling(long nowMs, InstantChanges changes) {
    while (!byIdleTime.isEmpty() && (nextIdleMs() <= nowMs || byIdleTime.element().isReleased())) {
      RunningJob running = byIdleTime.remove();
      if (!running.isReleased()) {
        running.idle();
        running.placements().forEach(placement -> changes.add(placement.host()));
      }
    }
  }

  long nextIdleMs() {
    return byIdleTime.isEmpty() ? RunningJob.NEVER : byIdleTime.element().idleFromMs();
  }

  /** From the next {@link #retime} on, teams are charged for their jobs. */
  void chargeTo(ChargebackMeter meter) {
    chargeback = meter;
  }

  /** Moves the due times and the tabs of the jobs that this instant has touched, on these hosts. */
  void retime(long nowMs, List<Host> changed) {
    tabsAtMs = nowMs;
    for (int i = 0; i < toRetime.size(); i++) {
      RunningJob running = toRetime.get(i);
      double rate = running.rate(contention);
      if (running.needs(rate)) {
        running.changeRate(rate, nowMs);
        byDueTime.put(running);
        onRetimed.accept(running);
      }
      for (int replica = 0;
          !running.isReleased() && replica < running.placements().size();
          replica++) {
        updateTab(running.occupancy(replica));
      }
    }
    toRetime.clear();
    for (int i = 0; i < changed.size(); i++) {
      changed.get(i).physical.takeReapportioned(updateTab);
    }
  }

  private void updateTab(Occupancy replica) {
    if (chargeback != null) {
      chargeback.update(replica, tabsAtMs);
    }
  }

  /** Charges the job's team for all of its stay. */
  void closeTabs(RunningJob running, long nowMs) {
    for (int i = 0; chargeback != null && i < running.placements().size(); i++) {
      chargeback.close(running.job, running.occupancy(i), nowMs);
    }
  }

  long nextDueMs() {
    return byDueTime.nextDueMs();
  }

  /** The job that is due first. It keeps its nodes until it is released. */
  RunningJob takeNext() {
    return byDueTime.removeFirst();
  }

  void release(RunningJob running, long nowMs) {
    byDueTime.remove(running);
    running.release();
    closeTabs(running, nowMs);
  }

  int size() {
    return byDueTime.size();
  }

  /** In order of arrival. */
  List<RunningJob> all() {
    return byDueTime.all();
  }
}
