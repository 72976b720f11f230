package io.github.xpusim.internal.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The headline figures against the points of the sweep. */
final class SweepPlots {
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,15}(\\.\\d+)?");

  /** Characters that fit side by side under a chart. */
  private static final int ROOM = 50;

  private final Results results;
  private final List<Results.Point> points;

  /** Whether one path is swept over numbers, so that a line between points means something. */
  private final boolean numeric;

  private final boolean named;

  /** The indices of the swept paths that make the horizontal axis. */
  private final List<Integer> paths;

  SweepPlots(Results results) {
    this(
        results,
        results.points(),
        IntStream.range(0, results.manifest().swept().size()).boxed().toList());
  }

  /** Of points that differ only in these paths. */
  SweepPlots(Results results, List<Results.Point> listed, List<Integer> paths) {
    this.results = results;
    this.paths = paths;
    numeric = paths.size() == 1 && isNumeric(listed, paths.get(0));
    named = listed.stream().allMatch(point -> Words.width(name(point)) * listed.size() <= ROOM);
    points =
        numeric ? listed.stream().sorted(Comparator.comparingDouble(this::value)).toList() : listed;
  }

  static boolean isNumeric(List<Results.Point> points, int path) {
    return points.stream().allMatch(point -> NUMBER.matcher(point.values().get(path)).matches());
  }

  private String name(Results.Point point) {
    return ofPaths(point.values());
  }

  private String ofPaths(List<String> ofEach) {
    return paths.stream().map(ofEach::get).collect(Collectors.joining(", "));
  }

  private double value(Results.Point point) {
    return Double.parseDouble(name(point));
  }

  Plot meanWait(String name, String title) {
    return WaitAxis.fit(plot(Metric.WAIT_MEAN, name, title));
  }

  /** Unserved jobs come first where there are any, as they qualify the waits. */
  List<Plot> plots() {
    return Stream.concat(Metric.HEADLINE.stream(), Stream.of(Metric.COST).filter(results::has))
        .filter(metric -> metric != Metric.JOBS)
        .filter(metric -> metric != Metric.UNSERVED || highest(metric) > 0)
        .map(metric -> metric.isWait() ? WaitAxis.fit(plot(metric)) : plot(metric))
        .toList();
  }

  /** What the numbers on the axis stand for, where the points' values are too long for it. */
  List<String> key() {
    return numeric || named
        ? List.of()
        : IntStream.range(0, points.size())
            .mapToObj(i -> "Point " + (i + 1) + ": " + points.get(i).label())
            .toList();
  }

  private double highest(Metric metric) {
    return results.entries().stream()
        .mapToDouble(entry -> entry.figures().mean(metric))
        .filter(Double::isFinite)
        .max()
        .orElse(0);
  }

  private Plot plot(Metric metric) {
    return plot(
        metric,
        "sweep-" + metric.heading().toLowerCase(Locale.ROOT).replace(' ', '-'),
        metric.heading() + " over the sweep");
  }

  private Plot plot(Metric metric, String name, String title) {
    List<Results.Entry> entries =
        points.stream().flatMap(point -> point.entries().stream()).toList();
    double factor = metric.unit() == Unit.SHARE ? 100 : 1;
    List<Plot.Series> series = new ArrayList<>();
    for (int policy = 0; policy < results.manifest().policies().size(); policy++) {
      series.add(series(policy, metric, factor));
    }
    String unit = metric.unit() == Unit.SHARE ? " (%)" : metric == Metric.UNSERVED ? " (jobs)" : "";
    return new Plot(
        name,
        title,
        "At each point, "
            + Comparison.basis(results)
            + "."
            + (metric.isWait() ? WaitPlots.reservations(entries) : ""),
        axis(),
        metric.heading() + unit,
        numeric ? Plot.Kind.MARKED_LINES : Plot.Kind.MARKS,
        series);
  }

  private Plot.Series series(int policy, Metric metric, double factor) {
    List<Plot.Dot> dots = new ArrayList<>();
    boolean lowerBound = false;
    // Side by side, so that equal figures do not hide each other.
    double offset = 0.4 * ((policy + 0.5) / results.manifest().policies().size() - 0.5);
    for (int i = 0; i < points.size(); i++) {
      for (Results.Entry entry : points.get(i).entries()) {
        if (entry.index() == policy) {
          double x = numeric ? value(points.get(i)) : i + offset;
          dots.add(new Plot.Dot(x, factor * entry.figures().mean(metric)));
          lowerBound |= metric.isWait() && entry.figures().isCutShort();
        }
      }
    }
    return Plot.Series.of(results, policy, lowerBound, dots);
  }

  private Plot.Axis axis() {
    String title = ofPaths(results.manifest().swept());
    if (numeric) {
      return new Plot.Axis(
          title, value(points.get(0)), value(points.get(points.size() - 1)), List.of());
    }
    return named
        ? Plot.Axis.ofSteps(title, Words.labels(points.stream().map(this::name).toList(), ROOM))
        : Plot.Axis.ofSteps(
            "Sweep point",
            IntStream.rangeClosed(1, points.size()).mapToObj(Integer::toString).toList());
  }
}
