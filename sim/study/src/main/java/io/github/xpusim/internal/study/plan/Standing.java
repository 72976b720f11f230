package io.github.xpusim.internal.study.plan;

import io.github.xpusim.internal.study.stats.Student;
import java.util.Arrays;

/**
 * How a candidate stands to one goal.
 *
 * @param mean over the seeds to which the figure applies; NaN if it applies to none
 * @param bound how far towards the limit the true mean may lie, with {@link #CONFIDENCE}
 */
record Standing(Goal goal, double mean, double bound) {
  static final double CONFIDENCE = 0.95;

  /** Sums of prices and of shares are not exact; a figure at its limit meets it. */
  private static final double ROUNDING = 1e-9;

  static Standing of(Goal goal, double[] bySeed) {
    double[] values = Arrays.stream(bySeed).filter(value -> !Double.isNaN(value)).toArray();
    double mean = Arrays.stream(values).average().orElse(Double.NaN);
    double margin = values.length < 2 ? 0 : Student.margin(values, CONFIDENCE);
    return new Standing(goal, mean, goal.isMax() ? mean + margin : mean - margin);
  }

  /**
   * The most that one seed's figure can be while the bound stays within the limit. The bound is
   * least when every other seed has 0, and is then (1 + t) / n of that figure, unless that is more
   * than all of it.
   */
  static double mostForOneSeed(double limit, int seeds) {
    return seeds == 1
        ? limit
        : limit * Math.max(1, seeds / (1 + Student.quantile(seeds, CONFIDENCE)));
  }

  /** The room left, in the figure's unit. */
  double margin() {
    return goal.isMax() ? goal.limit() - bound : bound - goal.limit();
  }

  /**
   * How far it is past the limit, as a share of it; below 0 if there is room. No job waits in a
   * group that has none, so a maximum holds where its figure does not apply, and a minimum does
   * not.
   */
  double excess() {
    if (Double.isNaN(bound)) {
      return goal.isMax() || goal.limit() == 0 ? -1 : 1;
    }
    double excess = -margin() / (goal.limit() == 0 ? 1 : goal.limit());
    return Math.abs(excess) < ROUNDING ? 0 : excess;
  }

  boolean isMet() {
    return excess() <= 0;
  }

  boolean isMetOnAverage() {
    return new Standing(goal, mean, mean).isMet();
  }
}
