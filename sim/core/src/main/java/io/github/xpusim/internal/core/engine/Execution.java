package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.Status;
import io.github.xpusim.internal.core.metrics.Waits;
import io.github.xpusim.internal.core.physical.Occupancy;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Node;
import io.github.xpusim.spi.Share;
import java.util.List;
import java.util.function.Consumer;

/** A job on a node, and when it is due to end at its present rate. */
final class Execution {
  static final long NEVER = Long.MAX_VALUE;

  final Job job;
  final long sequence;
  final Placement<?> placement;

  final double memoryPressure;

  /** Its index in the {@link DueHeap}, once it has one. */
  int place = -1;

  private final Waits waits;
  private final Occupancy occupancy;
  private final long startMs;
  private final double speed;
  private double rate = Double.NaN;
  private double remainingMs;
  private long sinceMs;
  private long finishMs = NEVER;
  private long dueMs = NEVER;
  private boolean paceChanged;
  private boolean released;

  /**
   * Books the job in both ledgers.
   *
   * @param onPaceChange told once that the pace may have changed, until {@link #rate} is next asked
   *     for
   */
  Execution(
      Job job,
      long sequence,
      Placement<?> placement,
      Waits waits,
      long nowMs,
      Consumer<Execution> onPaceChange) {
    this.job = job;
    this.sequence = sequence;
    this.placement = placement;
    this.waits = waits;
    this.startMs = nowMs;
    this.sinceMs = nowMs;
    this.remainingMs = (double) job.durationMs();
    Runnable notice =
        () -> {
          if (!paceChanged) {
            paceChanged = true;
            onPaceChange.accept(this);
          }
        };
    placement.commit();
    this.occupancy =
        new Occupancy(job, placement.host().physical, placement.booking().shares(), notice);
    this.speed = occupancy.speed();
    this.memoryPressure = occupancy.memoryPressure();
    notice.run();
  }

  void release() {
    placement.release();
    occupancy.release();
    released = true;
  }

  /** The progress that it makes now in a unit of time. */
  double rate(boolean contention) {
    paceChanged = false;
    return job.service() ? 1 : speed * (contention ? occupancy.pace() : 1);
  }

  /** Whether it is still on its node, and its due time rests on another rate than this. */
  boolean needs(double newRate) {
    return !released && rate != newRate;
  }

  void changeRate(double newRate, long nowMs) {
    if (nowMs > sinceMs) {
      remainingMs -= (double) (nowMs - sinceMs) * rate;
    }
    sinceMs = nowMs;
    rate = newRate;
    if (job.durationMs() != Job.FOREVER) {
      finishMs = remainingMs <= 0 ? nowMs : after(nowMs, Math.round(remainingMs / rate));
    }
    dueMs = Math.min(finishMs, after(startMs, job.timeLimitMs()));
  }

  private static long after(long timeMs, long millis) {
    return millis > NEVER / 2 ? NEVER : timeMs + millis;
  }

  long dueMs() {
    return dueMs;
  }

  /** Whether its time limit comes before its work is done. */
  boolean overruns() {
    return dueMs < finishMs;
  }

  JobOutcome outcome(Status status, String reason, long endMs) {
    Node node = placement.host().node;
    List<Share> shares = placement.booking().shares();
    return new JobOutcome(
        sequence,
        job,
        status,
        reason,
        waits,
        shares.isEmpty() ? JobOutcome.NONE : node.vendor(),
        node.pool(),
        new JobOutcome.Stay(node, shares, startMs, endMs, memoryPressure));
  }
}
