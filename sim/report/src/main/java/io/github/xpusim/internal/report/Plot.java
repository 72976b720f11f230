package io.github.xpusim.internal.report;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What a chart shows, apart from how it is drawn.
 *
 * @param name that of its files
 * @param caption what it means and which runs it shows
 */
record Plot(
    String name, String title, String caption, Axis x, Axis y, Kind kind, List<Series> series) {

  /** With a vertical axis from 0 to just above the highest value. */
  Plot(
      String name,
      String title,
      String caption,
      Axis x,
      String yTitle,
      Kind kind,
      List<Series> series) {
    this(name, title, caption, x, Axis.covering(yTitle, series), kind, series);
  }

  /** How the series are drawn. */
  enum Kind {
    LINES,
    MARKED_LINES,
    MARKS
  }

  /**
   * An axis.
   *
   * @param names for an axis of steps at 0, 1, 2 and so on, their names; otherwise empty
   */
  record Axis(String title, double min, double max, List<String> names) {
    private static final int MOST_TICKS = 7;
    private static final int MOST_NAMES = 12;

    static Axis ofSteps(String title, List<String> names) {
      return new Axis(title, 0, names.size() - 1, names);
    }

    private static Axis covering(String title, List<Series> series) {
      double highest =
          series.stream()
              .flatMap(one -> one.dots().stream())
              .mapToDouble(Dot::y)
              .filter(Double::isFinite)
              .max()
              .orElse(0);
      return new Axis(title, 0, highest > 0 ? highest * 1.05 : 1, List.of());
    }

    /** With room for the marks that stand beside a step. */
    Axis padded(Kind kind) {
      return kind == Kind.MARKS && !names.isEmpty()
          ? new Axis(title, min - 0.4, max + 0.4, names)
          : this;
    }

    /** How far along it a value lies, from 0 to 1. */
    double share(double value) {
      return max > min ? (value - min) / (max - min) : 0.5;
    }

    /** Its steps, or else a few round values, with their labels. */
    Map<Double, String> ticks() {
      Map<Double, String> ticks = new LinkedHashMap<>();
      for (int i = 0; i < names.size(); i += 1 + (names.size() - 1) / MOST_NAMES) {
        ticks.put((double) i, names.get(i));
      }
      if (names.isEmpty() && max > min) {
        double least = (max - min) / MOST_TICKS;
        double power = Math.pow(10, Math.floor(Math.log10(least)));
        double step =
            power * IntStream.of(1, 2, 5).filter(n -> n * power >= least).findFirst().orElse(10);
        for (long i = (long) Math.ceil(min / step); i <= max / step + 1e-9; i++) {
          ticks.put(i * step, label(i * step));
        }
      }
      return ticks;
    }

    static String label(double value) {
      boolean millions = Math.abs(value) >= 1e6;
      return new DecimalFormat("#,##0.#########", DecimalFormatSymbols.getInstance(Locale.ROOT))
              .format(millions ? value / 1e6 : value)
          + (millions ? "M" : "");
    }
  }

  /** One point; {@code y} is NaN where the line has a gap. */
  record Dot(double x, double y) {}

  /** One line. */
  record Series(String name, int colour, Palette.Dash dash, List<Dot> dots) {
    /** A policy's line; {@code lowerBound} marks its name. */
    static Series of(Results results, int policy, boolean lowerBound, List<Dot> dots) {
      return new Series(
          results.manifest().policies().get(policy) + (lowerBound ? " (≥)" : ""),
          Palette.ofPolicy(policy),
          Palette.Dash.ofPolicy(policy),
          dots);
    }

    String label() {
      return drawn() == 0 ? name + " (no data)" : name;
    }

    private long drawn() {
      return dots.stream().filter(dot -> !Double.isNaN(dot.y())).count();
    }
  }

  boolean isJoined(Series one) {
    return kind != Kind.MARKS && one.dash() != Palette.Dash.NONE;
  }

  boolean isMarked(Series one) {
    return kind != Kind.LINES || !isJoined(one) || one.drawn() == 1;
  }

  Drawing drawing() {
    return Drawing.of(this);
  }
}
