package io.github.xpusim.internal.policies.azure.formula;

import io.github.xpusim.internal.policies.azure.formula.FormulaError.ErrorKind;
import io.github.xpusim.internal.policies.azure.formula.FormulaValue.Num;
import io.github.xpusim.internal.policies.azure.formula.FormulaValue.TimeInterval;
import io.github.xpusim.internal.policies.azure.formula.FormulaValue.TimeValue;
import io.github.xpusim.internal.policies.azure.formula.FormulaValue.Vec;
import java.util.List;

/** The methods of one metric, which read its samples (autoscale-formula.md, section 6). */
final class MetricMethods {
  static final List<String> NAMES =
      List.of("GetSample", "GetSamplePercent", "GetSamplePeriod", "Count", "HistoryBeginTime");
  private static final double USUAL_PERCENT = 70;

  /** The sampling instants numbered {@code from} up to, but not including, {@code to}. */
  private record SampleWindow(long from, long to) {}

  private final ServiceMetric metric;
  private final SampleSeries series;
  private final long origin;
  private final long now;

  MetricMethods(ServiceMetric metric, PoolState state, long now) {
    this.metric = metric;
    this.series = state.samples(metric);
    this.origin = Ticks.of(state.origin(metric));
    this.now = now;
  }

  FormulaValue call(String name, List<FormulaValue> arguments) {
    return switch (name) {
      case "GetSample" -> sample(arguments);
      case "GetSamplePercent" -> new Num(percent(window(name, arguments)));
      case "GetSamplePeriod" -> {
        Functions.requireNone(name, arguments);
        yield new TimeInterval(Ticks.SAMPLE);
      }
      case "Count" -> {
        Functions.requireNone(name, arguments);
        yield new Num((double) series.count());
      }
      case "HistoryBeginTime" -> {
        Functions.requireNone(name, arguments);
        if (series.first() < 0) {
          throw insufficient("has no samples");
        }
        yield new TimeValue(origin + series.first() * Ticks.SAMPLE);
      }
      default -> throw FormulaError.unknown("method", name, NAMES);
    };
  }

  private FormulaValue sample(List<FormulaValue> arguments) {
    int count = arguments.size();
    if (count == 1 && arguments.get(0) instanceof Num newest) {
      if (!(newest.value() >= 1)) {
        throw FormulaError.value("GetSample() needs a count of at least 1, not " + newest);
      }
      return series.count() == 0
          ? new Vec(new double[1])
          : vector(new SampleWindow(series.startOfNewest((long) newest.value()), Long.MAX_VALUE));
    }
    boolean given = count > 1 && arguments.get(count - 1) instanceof Num;
    SampleWindow window = window("GetSample", given ? arguments.subList(0, count - 1) : arguments);
    double wanted =
        given ? Functions.percentage("GetSample()", arguments.get(count - 1)) : USUAL_PERCENT;
    double received = percent(window);
    if (received < wanted) {
      throw insufficient("wanted " + (int) wanted + "%, received " + (int) received + "%");
    }
    return vector(window);
  }

  private Vec vector(SampleWindow window) {
    return new Vec(series.between(window.from(), window.to()));
  }

  private SampleWindow window(String name, List<FormulaValue> ends) {
    if (ends.isEmpty() || ends.size() > 2) {
      throw FormulaError.type(name + "() takes one or two times, such as 10 * TimeInterval_Minute");
    }
    long one = after(name, ends.get(0));
    long other = ends.size() == 2 ? after(name, ends.get(1)) : after(now);
    return new SampleWindow(Math.min(one, other), Math.max(one, other));
  }

  /** The number of the first sampling instant after this time. */
  private long after(String name, FormulaValue time) {
    if (time instanceof TimeInterval ago) {
      return after(Operator.MINUS.exactly(now, ago.ticks()));
    }
    if (time instanceof TimeValue instant) {
      return after(instant.ticks());
    }
    throw FormulaError.type(
        name + "() needs a timeinterval or a timestamp here, not a " + time.type());
  }

  private long after(long ticks) {
    return Math.floorDiv(Operator.MINUS.exactly(ticks, origin), Ticks.SAMPLE) + 1;
  }

  private double percent(SampleWindow window) {
    long expected = window.to() - window.from();
    return expected == 0 ? 0 : 100.0 * series.present(window.from(), window.to()) / expected;
  }

  private FormulaError insufficient(String detail) {
    return new FormulaError(
        ErrorKind.INSUFFICIENT_SAMPLES,
        "Insufficient data from data set: " + metric.variable() + " " + detail);
  }
}
