package io.github.xpusim.internal.core.metrics.meter;

import java.util.Arrays;

/** The {@link Gauges} integrated over some time. */
final class GaugeIntegral {
  private final double[] area;
  private long lengthMs;

  GaugeIntegral(double[] area, long lengthMs) {
    this.area = area;
    this.lengthMs = lengthMs;
  }

  /** Over no time. */
  GaugeIntegral() {
    this(new double[Gauges.COUNT], 0);
  }

  /** Extends it by a later stretch of time. */
  void append(GaugeIntegral later) {
    lengthMs += later.lengthMs;
    for (int i = 0; i < area.length; i++) {
      area[i] += later.area[i];
    }
  }

  /** The time-weighted means; over no time at all, the given levels. */
  double[] means(GaugeLevels levels) {
    double[] means = new double[area.length];
    Arrays.setAll(means, i -> lengthMs == 0 ? (double) levels.of(i) : area[i] / (double) lengthMs);
    return means;
  }
}
