package io.github.xpusim.internal.study;

import io.github.xpusim.internal.core.metrics.Figure;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.Window;
import io.github.xpusim.internal.core.text.Durations;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Figures that a search will not accept, so that a run may stop once it is sure to exceed one.
 *
 * @param servesAll whether one unserved job is too many
 * @param waits in seconds, by the figure that they limit
 */
public record Cutoff(boolean servesAll, Map<Figure, Double> waits) {
  public static final Cutoff NONE = new Cutoff(false, Map.of());

  private static final Map<Figure, Integer> PERCENTILES =
      Map.of(
          Figure.WAIT_P50_S, 50,
          Figure.WAIT_P95_S, 95,
          Figure.WAIT_P99_S, 99,
          Figure.WAIT_MAX_S, 100);

  /** Unwinds the simulation. */
  static final class Reached extends RuntimeException {
    private static final long serialVersionUID = 1;

    Reached() {
      super(null, null, false, false);
    }
  }

  public static boolean canWatch(Figure figure) {
    return figure == Figure.WAIT_MEAN_S || PERCENTILES.containsKey(figure);
  }

  /**
   * Throws {@link Reached} once a limit would be exceeded even if no other job waited at all.
   *
   * @param jobs at least as many as will be measured
   */
  Consumer<JobOutcome> watch(Window window, long jobs) {
    List<Predicate<JobOutcome>> alarms = new ArrayList<>();
    waits.forEach((figure, limit) -> alarms.add(alarm(figure, limit, jobs)));
    return outcome -> {
      if (window.contains(outcome.job().submitMs())
          && (outcome.status().isServed() ? rings(alarms, outcome) : servesAll)) {
        throw new Reached();
      }
    };
  }

  private static boolean rings(List<Predicate<JobOutcome>> alarms, JobOutcome outcome) {
    return !alarms.isEmpty() && alarms.stream().anyMatch(alarm -> alarm.test(outcome));
  }

  private static Predicate<JobOutcome> alarm(Figure figure, double limit, long jobs) {
    // A millisecond to spare, so that rounding never stops a run that would have just passed.
    double limitMs = limit * Durations.SECOND + 1;
    long[] sum = {0};
    Integer percentile = PERCENTILES.get(figure);
    if (percentile == null) {
      return outcome -> {
        sum[0] += outcome.waits().total();
        return sum[0] > limitMs * (double) jobs;
      };
    }
    return outcome ->
        outcome.waits().total() > limitMs && ++sum[0] * 100 > jobs * (100 - percentile);
  }
}
