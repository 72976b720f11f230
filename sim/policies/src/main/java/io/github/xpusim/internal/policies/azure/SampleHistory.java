package io.github.xpusim.internal.policies.azure;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.policies.azure.formula.Metric;
import io.github.xpusim.internal.policies.azure.formula.Series;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * A pool's samples, one every 30 s from its creation (autoscale-formula.md, section 6). Sampling
 * needs no events: the values seen at one change hold for every instant before the next.
 */
final class SampleHistory {
  /** The values of the instants before number {@code until} that are not yet visible. */
  private static final class Late {
    final long until;
    final double[] values;

    Late(long until, double[] values) {
      this.until = until;
      this.values = values;
    }
  }

  private final Metric[] metrics;
  private final long[] lookback;
  private final Map<Metric, Series> visible = new EnumMap<>(Metric.class);
  private final Deque<Late> late = new ArrayDeque<>();
  private final double[] held;
  private long taken;

  /**
   * Starts empty.
   *
   * @param lookback the metrics to sample, with how many instants of each must be kept
   */
  SampleHistory(Map<Metric, Long> lookback) {
    this.metrics =
        lookback.keySet().stream().filter(metric -> !metric.isRetired()).toArray(Metric[]::new);
    this.lookback = Arrays.stream(metrics).mapToLong(lookback::get).toArray();
    this.held = new double[metrics.length];
    lookback.keySet().forEach(metric -> visible.put(metric, new Series()));
  }

  /** Notes the pool's values, which hold from this age of the pool on. */
  void observe(long ageMs, ToDoubleFunction<Metric> gauge) {
    takeUntil(-Math.floorDiv(-ageMs, Series.PERIOD));
    for (int i = 0; i < held.length; i++) {
      held[i] = gauge.applyAsDouble(metrics[i]);
    }
  }

  /**
   * Shows formulas the samples taken up to and at this age, which must not be after the present.
   */
  void reveal(long ageMs) {
    long until = Math.floorDiv(ageMs, Series.PERIOD) + 1;
    takeUntil(until);
    while (!late.isEmpty()) {
      Late oldest = late.element();
      for (int i = 0; i < metrics.length; i++) {
        samples(metrics[i]).extend(Math.min(oldest.until, until), oldest.values[i]);
      }
      if (oldest.until > until) {
        break;
      }
      late.remove();
    }
    for (int i = 0; i < metrics.length; i++) {
      samples(metrics[i]).keep(lookback[i]);
    }
  }

  Series samples(Metric metric) {
    return requireNonNull(visible.get(metric));
  }

  private void takeUntil(long until) {
    if (until > taken) {
      late.add(new Late(until, held.clone()));
      taken = until;
    }
  }
}
