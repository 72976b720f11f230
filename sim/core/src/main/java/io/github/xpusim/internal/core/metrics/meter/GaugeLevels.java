package io.github.xpusim.internal.core.metrics.meter;

import java.util.Arrays;

/** The {@link Gauges} of some nodes. Each is integrated when it changes, as most seldom do. */
final class GaugeLevels {
  private final long[] levels = new long[Gauges.COUNT];
  private final long[] sinceMs = new long[Gauges.COUNT];
  private double[] area = new double[Gauges.COUNT];
  private long startMs;

  GaugeLevels(long startMs) {
    this.startMs = startMs;
    Arrays.fill(sinceMs, startMs);
  }

  long of(int gauge) {
    return levels[gauge];
  }

  void change(int gauge, long amount, long nowMs) {
    area[gauge] += (double) levels[gauge] * (double) (nowMs - sinceMs[gauge]);
    sinceMs[gauge] = nowMs;
    levels[gauge] += amount;
  }

  /** When the integral was last taken. */
  long startMs() {
    return startMs;
  }

  /** The integral from then until now. */
  GaugeIntegral take(long nowMs) {
    for (int gauge = 0; gauge < Gauges.COUNT; gauge++) {
      change(gauge, 0, nowMs);
    }
    GaugeIntegral integral = new GaugeIntegral(area, nowMs - startMs);
    area = new double[Gauges.COUNT];
    startMs = nowMs;
    return integral;
  }
}
