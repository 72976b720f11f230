package io.github.xpusim.internal.core.engine;

import java.util.Map;
import java.util.TreeMap;

/** Watches a run for what would make its figures mislead. */
final class Diagnosis {
  private static final int LEAST_BACKLOG = 20;

  private final WorkloadProfile profile;
  private final double[] backlogByQuarter = new double[4];
  private final Map<String, Long> cautions = new TreeMap<>();
  private int lastBacklog;

  Diagnosis(WorkloadProfile profile) {
    this.profile = profile;
  }

  void arrived(long sequence, Shape shape, int backlog) {
    backlogByQuarter[(int) (4 * sequence / profile.jobs())] += backlog;
    lastBacklog = backlog;
    if (!shape.cautions().isEmpty()) {
      shape.cautions().forEach(caution -> cautions.merge(caution, 1L, Long::sum));
    }
  }

  /** For each surprise of production, the jobs that meet it. */
  Map<String, Long> cautions() {
    return cautions;
  }

  /**
   * Whether arrivals met a longer queue in each quarter of the trace, and a long one at its end.
   */
  boolean backlogGrows() {
    double[] met = backlogByQuarter;
    return !profile.isBurst()
        && lastBacklog >= Math.max(LEAST_BACKLOG, profile.jobs() / 100)
        && met[0] <= met[1]
        && met[1] <= met[2]
        && met[2] < met[3]
        && met[3] >= 1.5 * met[1];
  }
}
