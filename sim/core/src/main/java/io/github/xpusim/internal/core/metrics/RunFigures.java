package io.github.xpusim.internal.core.metrics;

import io.github.xpusim.model.Job;
import java.util.List;

/**
 * All that was measured in a run.
 *
 * @param window with the end of the run filled in
 * @param waitPercentiles the wait in seconds at each whole percentile; empty if no job has a wait
 */
public record RunFigures(
    Window window,
    Figures summary,
    List<Group> groups,
    List<Step> timeline,
    List<Double> waitPercentiles,
    List<Unserved> unserved,
    List<Nodes> nodeMap,
    List<LongWait> longestWaits) {

  /** What jobs and nodes are grouped by. */
  public enum By {
    VENDOR,
    POOL,
    SIZE,
    QUEUE,
    WEEK
  }

  /** The figures of one group. */
  public record Group(By by, String name, Figures figures) {}

  /** The means from this time to the next step's. */
  public record Step(long timeMs, double running, double waiting, Figures figures) {}

  /**
   * Some neighbouring nodes over the window.
   *
   * @param pool empty if they are of several
   * @param held in each step, the mean share that jobs held of those that existed; NaN if none did
   */
  public record Nodes(
      String pool, String first, String last, int count, long stepMs, List<Double> held) {}

  /** One of the jobs that waited longest, and its class of size. */
  public record LongWait(Job job, String size, Status status, Waits waits) {}

  /** The jobs that went unserved for one reason, and the id of one of them. */
  public record Unserved(Status status, String reason, long jobs, String example) {}
}
