package io.github.xpusim.internal.core.metrics;

import io.github.xpusim.model.Job;
import io.github.xpusim.model.Node;
import io.github.xpusim.spi.Share;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of a job.
 *
 * @param sequence its place in the order of arrival, from 0
 * @param reason why it was not served; empty if it was, unless it was culled
 * @param vendor and {@code pool} are those of its group in the figures
 * @param stay null if it never started
 * @param attempts empty for a job of one replica that was never evicted
 */
public record JobOutcome(
    long sequence,
    Job job,
    JobStatus status,
    String reason,
    WaitsByCause waits,
    String vendor,
    String pool,
    @Nullable Stay stay,
    List<JobAttempt> attempts) {

  /** The group of jobs and nodes without cards, and of jobs without a queue. */
  public static final String NONE = "(none)";

  /** The group of a job that never started and had no one vendor or pool to go to. */
  public static final String UNPLACED = "(unplaced)";

  /** How the reason of a culled job begins. The time follows. */
  public static final String CULLED = "it was culled after idling for ";

  /**
   * A job's time from its first start to its end, and where its first replica last ran.
   *
   * @param position the node's, which spares a look into the node
   * @param endMs {@link Job#FOREVER} if it had not ended when the run did
   * @param memoryPressure memory demand over physical memory on its fullest card, as it started
   */
  public record Stay(
      Node node,
      int position,
      List<Share> shares,
      long startMs,
      long endMs,
      double memoryPressure) {
    public Stay(Node node, List<Share> shares, long startMs, long endMs, double memoryPressure) {
      this(node, node.position(), shares, startMs, endMs, memoryPressure);
    }
  }

  /** Whether it was rejected, unschedulable or dropped, and so has no wait. */
  public boolean wasTurnedAway() {
    return stay == null && status != JobStatus.UNFINISHED;
  }

  public boolean wasCulled() {
    return reason.startsWith(CULLED);
  }

  /** Whether it was rejected or unschedulable as it arrived. */
  public boolean wasRefused() {
    return status == JobStatus.REJECTED || status == JobStatus.UNSCHEDULABLE;
  }

  public static JobOutcome started(
      long sequence,
      Job job,
      JobStatus status,
      String reason,
      WaitsByCause waits,
      Stay stay,
      List<JobAttempt> attempts) {
    String vendor = stay.shares.isEmpty() ? NONE : stay.node.vendor();
    return new JobOutcome(
        sequence, job, status, reason, waits, vendor, stay.node.pool(), stay, attempts);
  }

  /** Of a job whose every attempt ended in an eviction. */
  public static JobOutcome evicted(
      long sequence,
      Job job,
      JobStatus status,
      String reason,
      WaitsByCause waits,
      List<JobAttempt> attempts,
      long endMs) {
    JobAttempt.Replica last = attempts.get(attempts.size() - 1).replicas().get(0);
    Stay stay = new Stay(last.node(), last.shares(), attempts.get(0).startMs(), endMs, 0);
    return started(sequence, job, status, reason, waits, stay, attempts);
  }
}
