package io.github.xpusim.internal.core.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The jobs on nodes, in the order that they are due to end. */
final class RunningJobs {
  private final boolean contention;
  private final @Nullable Calendar calendar;
  private final DueHeap byDueTime = new DueHeap();
  private final List<Execution> toRetime = new ArrayList<>();
  private final Consumer<Execution> noteForRetiming = toRetime::add;
  private long started;

  RunningJobs(boolean contention, @Nullable Calendar calendar) {
    this.contention = contention;
    this.calendar = calendar;
  }

  /**
   * Books the job. It gets its due time at the next {@link #retime}, unless it is released before.
   */
  Execution start(Execution.Start start, List<Placement<?>> placements, long nowMs) {
    Execution execution = new Execution(start, placements, nowMs, noteForRetiming);
    execution.serial = started++;
    if (calendar != null) {
      calendar.hold(execution);
    }
    return execution;
  }

  /** Moves the due times of the jobs whose rate the starts and ends of this instant changed. */
  void retime(long nowMs) {
    for (int i = 0; i < toRetime.size(); i++) {
      Execution execution = toRetime.get(i);
      double rate = execution.rate(contention);
      if (execution.needs(rate)) {
        execution.changeRate(rate, nowMs);
        byDueTime.put(execution);
        if (calendar != null) {
          calendar.hold(execution);
        }
      }
    }
    toRetime.clear();
  }

  long nextDueMs() {
    return byDueTime.nextDueMs();
  }

  /** The job that is due first. It keeps its nodes until it is released. */
  Execution takeNext() {
    return byDueTime.removeFirst();
  }

  void release(Execution execution) {
    byDueTime.remove(execution);
    execution.release();
    if (calendar != null) {
      calendar.release(execution);
    }
  }

  int size() {
    return byDueTime.size();
  }

  /** In order of arrival. */
  List<Execution> all() {
    return byDueTime.all();
  }
}
