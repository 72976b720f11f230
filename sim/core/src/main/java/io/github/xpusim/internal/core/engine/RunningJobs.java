package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.metrics.Waits;
import io.github.xpusim.model.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The jobs on nodes, in the order that they are due to end. */
final class RunningJobs {
  private final boolean contention;
  private final DueHeap byDueTime = new DueHeap();
  private final List<Execution> toRetime = new ArrayList<>();
  private final Consumer<Execution> noteForRetiming = toRetime::add;

  RunningJobs(boolean contention) {
    this.contention = contention;
  }

  /**
   * Books the job. It gets its due time at the next {@link #retime}, unless it is released before.
   */
  Execution start(Job job, long sequence, Placement<?> placement, Waits waits, long nowMs) {
    return new Execution(job, sequence, placement, waits, nowMs, noteForRetiming);
  }

  /** Moves the due times of the jobs whose rate the starts and ends of this instant changed. */
  void retime(long nowMs) {
    for (int i = 0; i < toRetime.size(); i++) {
      Execution execution = toRetime.get(i);
      double rate = execution.rate(contention);
      if (execution.needs(rate)) {

        execution.changeRate(rate, nowMs);
        byDueTime.put(execution);
      }
    }
    toRetime.clear();
  }

  long nextDueMs() {
    return byDueTime.nextDueMs();
  }

  /** Releases the job that is due first. */
  Execution endNext() {
    Execution execution = byDueTime.removeFirst();
    execution.release();
    return execution;
  }

  int size() {
    return byDueTime.size();
  }

  /** In order of arrival. */
  List<Execution> all() {
    return byDueTime.all();
  }
}
