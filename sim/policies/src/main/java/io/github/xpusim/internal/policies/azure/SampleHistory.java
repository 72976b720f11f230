package io.github.xpusim.internal.policies.azure;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.policies.azure.formula.SampleSeries;
import io.github.xpusim.internal.policies.azure.formula.ServiceMetric;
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
  private static final class DelayedSamples {
    final long until;
    final double[] values;

    DelayedSamples(long until, double[] values) {
      this.until = until;
      this.values = values;
    }
  }

  private final ServiceMetric[] metrics;
  private final long[] lookback;
  private final Map<ServiceMetric, SampleSeries> visible = new EnumMap<>(ServiceMetric.class);
  private final Deque<DelayedSamples> late = new ArrayDeque<>();
  private final double[] held;
  private long taken;

  /**
   * Starts empty.
   *
   * @param lookback the metrics to sample, with how many instants of each must be kept
   */
  SampleHistory(Map<ServiceMetric, Long> lookback) {
    this.metrics =
        lookback.keySet().stream()
            .filter(metric -> !metric.isRetired())
            .toArray(ServiceMetric[]::new);
    this.lookback = Arrays.stream(metrics).mapToLong(lookback::get).toArray();
    this.held = new double[metrics.length];
    lookback.keySet().forEach(metric -> visible.put(metric, new SampleSeries()));
  }

  /** Notes the pool's values, which hold from this age of the pool on. */
  void observe(long ageMs, ToDoubleFunction<ServiceMetric> gauge) {
    takeUntil(-Math.floorDiv(-ageMs, SampleSeries.PERIOD));
    for (int i = 0; i < held.length; i++) {
      held[i] = gauge.applyAsDouble(metrics[i]);
    }
  }

  /** Makes samples visible to formulas up to and including this age, which must have passed. */
  void reveal(long ageMs) {
    long until = Math.floorDiv(ageMs, SampleSeries.PERIOD) + 1;
    takeUntil(until);
    while (!late.isEmpty()) {
      DelayedSamples oldest = late.element();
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

  SampleSeries samples(ServiceMetric metric) {
    return requireNonNull(visible.get(metric));
  }

  private void takeUntil(long until) {
    if (until > taken) {
      late.add(new DelayedSamples(until, Arrays.copyOf(held, held.length)));
      taken = until;
    }
  }
}
