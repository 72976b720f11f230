package io.github.xpusim.internal.tools.formula;

import io.github.xpusim.internal.core.random.Draws;
import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.internal.core.text.Suggestions;
import io.github.xpusim.internal.policies.azure.formula.Metric;
import io.github.xpusim.internal.policies.azure.formula.Names;
import io.github.xpusim.internal.policies.azure.formula.PoolState;
import io.github.xpusim.internal.policies.azure.formula.Series;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Tree;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A pool at one instant, as the {@code state} of a recorded autoscale case describes it. */
public final class GivenState implements PoolState {
  private static final List<String> KEYS = List.of("time", "variables", "samples");

  private final Map<Metric, Double> live = new EnumMap<>(Metric.class);
  private final Map<Metric, Series> samples = new EnumMap<>(Metric.class);
  private final Map<Metric, Long> lengths = new EnumMap<>(Metric.class);

  /**
   * By default the Monday on which a scenario starts, so that the answer never depends on the
   * clock.
   */
  private Instant now = Instant.parse("2026-01-05T00:00:00Z");

  private int dedicatedTarget;
  private int lowPriorityTarget;
  private long draws;

  /** A new, empty pool whose nodes have so many slots. */
  public GivenState(int slots) {
    live.put(Metric.SLOTS_PER_NODE, (double) slots);
  }

  /**
   * Takes over what the state says. Each history ends now, and a null in it is a missing sample.
   */
  public GivenState with(Tree state) {
    state
        .entries()
        .forEach(
            (key, value) -> {
              if (!KEYS.contains(key)) {
                throw new InputException(value.location(), Suggestions.unknown("key", key, KEYS));
              }
            });
    if (!state.get("time").isAbsent()) {
      at(state.get("time"));
    }
    state.get("variables").entries().forEach(this::set);
    state.get("samples").entries().forEach(this::setHistory);
    return this;
  }

  void at(Tree time) {
    now = time.parse(GivenState::instant);
  }

  /** Gives every metric that the service samples a day of its present value. */
  void idle() {
    Arrays.stream(Metric.values())
        .filter(metric -> !metric.isRetired())
        .forEach(metric -> steady(metric, live(metric)));
  }

  /** Gives a variable a list of samples, or one value for now and for the last day. */
  void hold(String name, Tree value) {
    if (value.isList()) {
      setHistory(name, value);
      return;
    }
    Metric metric = Names.metric(name);
    if (metric == null || metric.isLive()) {
      set(name, value);
    }
    if (metric != null) {
      steady(metric, value.number());
    }
  }

  private void steady(Metric metric, double value) {
    Series series = new Series();
    series.extend(Durations.DAY / Series.PERIOD, value);
    samples.put(metric, series);
    lengths.put(metric, Durations.DAY / Series.PERIOD);
  }

  private void set(String name, Tree value) {
    if (Names.DEDICATED.equals(name) || name.equals("$TargetDedicated")) {
      dedicatedTarget = target(value);
    } else if (Names.LOW_PRIORITY.equals(name) || name.equals("$TargetLowPriority")) {
      lowPriorityTarget = target(value);
    } else if (metric(name, value).isLive()) {
      live.put(metric(name, value), value.number());
    } else {
      throw value.error("is read from its samples; list those under 'samples', oldest first");
    }
  }

  private static int target(Tree value) {
    if (value.integer() < 0) {
      throw value.error("cannot be negative");
    }
    return value.integer();
  }

  private void setHistory(String name, Tree history) {
    Series series = new Series();
    history.items().forEach(sample -> series.add(sample.isAbsent() ? null : sample.number()));
    samples.put(metric(name, history), series);
    lengths.put(metric(name, history), (long) history.items().size());
  }

  private static Metric metric(String name, Tree where) {
    Metric metric = Names.metric(name);
    if (metric == null) {
      List<String> known =
          Stream.concat(
                  Stream.of(Names.DEDICATED, Names.LOW_PRIORITY),
                  Arrays.stream(Metric.values()).map(Metric::variable))
              .toList();
      throw new InputException(where.location(), Suggestions.unknown("variable", name, known));
    }
    return metric;
  }

  private static Instant instant(String text) {
    try {
      OffsetDateTime time = OffsetDateTime.parse(text);
      if (time.getYear() >= 1 && time.getYear() <= 9999) {
        return time.toInstant();
      }
      throw new InputException("the year of '" + text + "' must have four digits");
    } catch (DateTimeParseException e) {
      throw new InputException("'" + text + "' is not a time; write it like 2026-01-05T09:30:00Z");
    }
  }

  @Override
  public Instant now() {
    return now;
  }

  @Override
  public int dedicatedTarget() {
    return dedicatedTarget;
  }

  @Override
  public int lowPriorityTarget() {
    return lowPriorityTarget;
  }

  @Override
  public double live(Metric metric) {
    return live.getOrDefault(metric, 0.0);
  }

  @Override
  public Series samples(Metric metric) {
    return samples.getOrDefault(metric, new Series());
  }

  @Override
  public Instant origin(Metric metric) {
    return now.minusMillis((lengths.getOrDefault(metric, 1L) - 1) * Series.PERIOD);
  }

  @Override
  public double random() {
    return Draws.uniform(1, "rand()", draws++);
  }
}
