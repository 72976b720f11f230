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
 * @param reason why it was not served; empty if it was
 * @param vendor and {@code pool} are those of its group in the figures
 * @param stay null if it never started
 */
public record JobOutcome(
    long sequence,
    Job job,
    Status status,
    String reason,
    Waits waits,
    String vendor,
    String pool,
    @Nullable Stay stay) {

  /** The group of jobs and nodes without cards, and of jobs without a queue. */
  public static final String NONE = "(none)";

  /** The group of a job that never started and had no one vendor or pool to go to. */
  public static final String UNPLACED = "(unplaced)";

  /**
   * A job's time on a node.
   *
   * @param endMs {@link Job#FOREVER} if it was still there when the run ended
   * @param memoryPressure memory demand over physical memory on its fullest card, as it started
   */
  public record Stay(
      Node node, List<Share> shares, long startMs, long endMs, double memoryPressure) {}
}
