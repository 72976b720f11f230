package io.github.xpusim.bench;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;

/** What a process took. CPU time is user plus system, of all its threads and children. */
record Cost(double cpuSeconds, double wallSeconds, double peakMib) {
  /** The median of each figure. */
  static Cost median(List<Cost> costs) {
    return new Cost(
        median(costs, Cost::cpuSeconds),
        median(costs, Cost::wallSeconds),
        median(costs, Cost::peakMib));
  }

  private static double median(List<Cost> costs, ToDoubleFunction<Cost> figure) {
    return StatUtils.percentile(costs.stream().mapToDouble(figure).toArray(), 50);
  }
}
