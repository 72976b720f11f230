package io.github.xpusim.internal.core.metrics.meter;

import io.github.xpusim.internal.core.metrics.Figures;
import io.github.xpusim.internal.core.metrics.RunFigures;
import io.github.xpusim.internal.core.text.Durations;
import java.util.ArrayList;
import java.util.List;

/**
 * The cluster's gauges in even steps of time. The steps widen as the run goes on, to bound the
 * rows.
 */
final class GaugeTimeline {
  private static final int MOST_ROWS = 1000;

  /** From a second to a day in round steps, each a multiple of the last; then the step doubles. */
  private static final int[] WIDENINGS = {2, 5, 3, 2, 2, 5, 3, 2, 2, 3, 2, 2};

  private final long originMs;
  private List<GaugeIntegral> rows = new ArrayList<>();
  private long stepMs = Durations.SECOND;
  private int widened;

  GaugeTimeline(long originMs) {
    this.originMs = originMs;
  }

  /** Makes the steps wide enough for a run that lasts at least until then. */
  void reach(long timeMs) {
    while (timeMs - originMs > stepMs * MOST_ROWS) {
      widen();
    }
  }

  /** The end of the step that this time is in. */
  long endOfStep(long timeMs) {
    return timeMs + stepMs - (timeMs - originMs) % stepMs;
  }

  /** Takes a stretch within one step. Each goes on from where the last ended. */
  void add(long fromMs, GaugeIntegral stretch) {
    if (fromMs == originMs + rows.size() * stepMs) {
      rows.add(stretch);
    } else {
      rows.get(rows.size() - 1).append(stretch);
    }
  }

  private void widen() {
    int factor = widened < WIDENINGS.length ? WIDENINGS[widened++] : 2;
    List<GaugeIntegral> wider = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      if (i % factor == 0) {
        wider.add(rows.get(i));
      } else {
        wider.get(i / factor).append(rows.get(i));
      }
    }
    rows = wider;
    stepMs *= factor;
  }

  /** The rows; a run that took no time has one, of its final levels. */
  List<RunFigures.TimeStep> steps(GaugeLevels finalLevels) {
    List<RunFigures.TimeStep> steps = new ArrayList<>();
    for (GaugeIntegral row : rows.isEmpty() ? List.of(new GaugeIntegral()) : rows) {
      double[] mean = row.means(finalLevels);
      Figures figures = new Figures();
      Gauges.report(mean, figures);
      steps.add(
          new RunFigures.TimeStep(
              originMs + steps.size() * stepMs,
              mean[Gauges.RUNNING],
              mean[Gauges.WAITING],
              figures));
    }
    return steps;
  }
}
