package io.github.xpusim.internal.core.engine;

import java.util.Map;
import java.util.TreeMap;

/** Watches a run for what would make its figures mislead. */
final class Diagnosis {
  private static final int LEAST_BACKLOG = 20;

  private final long jobs;
  private final boolean burst;
  private final double[] backlogByQuarter = new double[4];
  private final Map<String, Long> cautions = new TreeMap<>();
  private long arrived;
  private int leastLateBacklog = Integer.MAX_VALUE;

  Diagnosis(long jobs, boolean burst) {
    this.jobs = jobs;
    this.burst = burst;
  }

  void arrived(Shape shape, int backlog) {
    int quarter = (int) (4 * arrived++ / jobs);
    backlogByQuarter[quarter] += backlog;
    if (quarter == 3) {
      leastLateBacklog = Math.min(leastLateBacklog, backlog);
    }
    if (!shape.cautions().isEmpty()) {
      shape.cautions().forEach(caution -> cautions.merge(caution, 1L, Long::sum));
    }
  }

  /** For each surprise of production, the jobs that meet it. */
  Map<String, Long> cautions() {
    return cautions;
  }

  /**
   * Whether arrivals met a longer queue in each quarter of the trace, and it stayed long all
   * through the last.
   */
  boolean backlogGrows() {
    double[] met = backlogByQuarter;
    return !burst
        && leastLateBacklog >= Math.max(LEAST_BACKLOG, jobs / 100)
        && met[0] <= met[1]
        && met[1] <= met[2]
        && met[2] < met[3]
        && met[3] >= 1.5 * met[1];
  }
}
