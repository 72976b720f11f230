package io.github.xpusim.internal.report;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a chart shows, apart from how it is drawn.
 *
 * @param name that of its files
 * @param caption what it means and which runs it shows
 */
record Plot(
    String name,
    String title,
    String caption,
    Axis x,
    String yTitle,
    Kind kind,
    List<Series> series) {

  /** How the series are drawn. */
  enum Kind {
    LINES,
    MARKED_LINES,
    MARKS,
    /** Stacked bars, at 0, 1, 2 and so on. */
    BARS
  }

  /**
   * The horizontal axis.
   *
   * @param names for an axis of steps at 0, 1, 2 and so on, their names; otherwise empty
   */
  record Axis(String title, double min, double max, List<String> names) {
    static Axis ofSteps(String title, List<String> names) {
      return new Axis(title, 0, names.size() - 1, names);
    }
  }

  /** One point; {@code y} is NaN where the line has a gap. */
  record Dot(double x, double y) {}

  /** One line, or one layer of the bars. */
  record Series(String name, int colour, Palette.Dash dash, List<Dot> dots) {
    /** A policy's line; {@code lowerBound} marks its name. */
    static Series of(Results results, int policy, boolean lowerBound, List<Dot> dots) {
      return new Series(
          label(results, policy, lowerBound),
          Palette.ofPolicy(policy),
          Palette.Dash.ofPolicy(policy),
          dots);
    }
  }

  /** A policy's name as charts give it. */
  static String label(Results results, int policy, boolean lowerBound) {
    List<String> policies = results.manifest().policies();
    List<String> names =
        IntStream.range(0, policies.size())
            .mapToObj(
                i -> Words.isDrawable(policies.get(i)) ? policies.get(i) : "Policy " + (i + 1))
            .toList();
    return Words.labels(names, 24).get(policy) + (lowerBound ? " (≥)" : "");
  }

  /** A sentence for each policy whose name the charts cannot draw, saying what they call it. */
  static List<String> aliases(Results results) {
    List<String> policies = results.manifest().policies();
    return IntStream.range(0, policies.size())
        .filter(i -> !Words.isDrawable(policies.get(i)))
        .mapToObj(
            i -> "In the charts, " + label(results, i, false) + " is " + policies.get(i) + ".")
        .toList();
  }

  /** The highest value, or stack of bars; 0 if there is none. */
  double highest() {
    Stream<Dot> dots = series.stream().flatMap(one -> one.dots().stream());
    Map<Double, Double> tops =
        dots.filter(dot -> !Double.isNaN(dot.y()))
            .collect(Collectors.toMap(Dot::x, Dot::y, kind == Kind.BARS ? Double::sum : Math::max));
    return tops.values().stream().reduce(0.0, Math::max);
  }
}
