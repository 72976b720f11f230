package io.github.xpusim.bench.loops;

import io.github.xpusim.internal.policies.azure.formula.Metric;
import io.github.xpusim.internal.policies.azure.formula.PoolState;
import io.github.xpusim.internal.policies.azure.formula.Series;
import java.time.Instant;

/** An Azure pool a day old, whose every metric changes with each sample. */
final class BusyPool implements PoolState {
  private static final int SAMPLES = 2880;

  private final Series series = new Series();

  BusyPool() {
    for (int sample = 1; sample <= SAMPLES; sample++) {
      series.extend(sample, sample % 17);
    }
  }

  @Override
  public Instant now() {
    return Instant.EPOCH.plusMillis(SAMPLES * Series.PERIOD);
  }

  @Override
  public int dedicatedTarget() {
    return 8;
  }

  @Override
  public int lowPriorityTarget() {
    return 0;
  }

  @Override
  public double live(Metric metric) {
    return 8;
  }

  @Override
  public Series samples(Metric metric) {
    return series;
  }

  @Override
  public Instant origin(Metric metric) {
    return Instant.EPOCH;
  }

  @Override
  public double random() {
    return 0.5;
  }
}
