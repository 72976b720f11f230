package io.github.xpusim.internal.report;

import io.github.xpusim.internal.formats.results.Manifest;
import io.github.xpusim.internal.formats.results.ResultFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import tech.tablesaw.api.DoubleColumn;

/** How long jobs waited, and why. */
final class WaitPlots {
  private static final int POINTS_PER_STEP = 12;
  private static final double DAY = 86_400;

  /** Evenly spaced on the axis: nearly logarithmic, but from 0 and in lengths that people use. */
  private static final double[] STEPS = {
    0, 10, 60, 600, 3_600, 21_600, DAY, 7 * DAY, 30 * DAY, 365 * DAY, 3_650 * DAY, 3_650_000 * DAY
  };

  private static final List<String> STEP_NAMES =
      List.of(
          "0",
          "10 s",
          "1 min",
          "10 min",
          "1 h",
          "6 h",
          "1 d",
          "7 d",
          "30 d",
          "1 y",
          "10 y",
          "10,000 y");

  private WaitPlots() {}

  /** The share of jobs that waited longer than each length of time, over all seeds. */
  static Plot distribution(Results results) {
    List<Results.Entry> entries = results.focus().entries();
    List<DoubleColumn> waits =
        entries.stream()
            .map(entry -> percentiles(results, entry.runs(), ResultFiles.WAITS, "wait_s"))
            .toList();
    int steps = stepsCovering(waits);
    List<Plot.Series> series = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      Results.Entry entry = entries.get(i);
      List<Plot.Dot> dots = exceedance(waits.get(i), steps);
      series.add(Plot.Series.of(results, entry.index(), entry.figures().isCutShort(), dots));
    }
    String caption =
        (longest(waits) > 0
                ? "Lower is better. A line starts at the share of jobs that waited at all, and"
                    + " reaches 0 at the longest wait. All seeds together, rounded up to whole"
                    + " percentiles in each."
                : waits.stream().allMatch(DoubleColumn::isEmpty)
                    ? "No job started."
                    : "No job that started had to wait.")
            + results.focusNote()
            + reservations(entries);
    return new Plot(
        "wait",
        "Jobs that waited longer than a given time",
        caption,
        axis(steps),
        "% of jobs",
        Plot.Kind.LINES,
        series);
  }

  /** Percentiles 1 to 100 of every seed. Each stands for a hundredth of its run's jobs. */
  static DoubleColumn percentiles(
      Results results, List<Manifest.RunEntry> runs, String file, String column) {
    Sheet sheet =
        results.sheet(runs, file, new Sheet.Layout(List.of(), List.of("percentile", column)));
    return sheet.numbers(
        column,
        sheet.groupBy(row -> sheet.number("percentile", row) > 0).getOrDefault(true, List.of()));
  }

  private static double longest(List<DoubleColumn> waits) {
    return waits.stream()
        .filter(one -> !one.isEmpty())
        .mapToDouble(DoubleColumn::max)
        .max()
        .orElse(0);
  }

  /** How many steps the axis needs for these waits. */
  static int stepsCovering(List<DoubleColumn> waits) {
    double longest = longest(waits);
    int steps = 2;
    while (steps < STEPS.length - 1 && STEPS[steps] < longest) {
      steps++;
    }
    return steps;
  }

  static Plot.Axis axis(int steps) {
    return Plot.Axis.ofSteps(
        "Wait (each step is several times the last)", STEP_NAMES.subList(0, steps + 1));
  }

  static List<Plot.Dot> exceedance(DoubleColumn waits, int steps) {
    List<Plot.Dot> dots = new ArrayList<>();
    for (int i = 0; i <= steps * POINTS_PER_STEP; i++) {
      double longer = waits.isGreaterThan(waitAt(i)).size();
      dots.add(new Plot.Dot((double) i / POINTS_PER_STEP, 100 * longer / waits.size()));
    }
    return dots;
  }

  private static double waitAt(int point) {
    int step = point / POINTS_PER_STEP;
    double part = (double) (point % POINTS_PER_STEP) / POINTS_PER_STEP;
    if (part == 0) {
      return STEPS[step];
    }
    return step == 0
        ? part * STEPS[1]
        : STEPS[step] * Math.pow(STEPS[step + 1] / STEPS[step], part);
  }

  static Plot causes(Results results) {
    return bars(results, "wait-causes", "Mean wait by cause", Metric.CAUSES, "All causes");
  }

  static Plot idleCauses(Results results) {
    return bars(
        results,
        "wait-causes-idle",
        "Mean wait while cards stand idle",
        Metric.IDLE_CAUSES,
        "The causes other than capacity, on a scale of their own");
  }

  private static Plot bars(
      Results results, String name, String title, List<Metric> causes, String meaning) {
    List<Results.Entry> entries = results.focus().entries();
    TimeScale scale =
        TimeScale.covering(
            entries.stream()
                .mapToDouble(entry -> sum(entry.figures(), causes))
                .filter(Double::isFinite)
                .max()
                .orElse(0));
    List<Plot.Series> series = new ArrayList<>();
    for (Metric cause : causes) {
      List<Plot.Dot> dots =
          IntStream.range(0, entries.size())
              .mapToObj(
                  i -> new Plot.Dot(i, entries.get(i).figures().mean(cause) / scale.seconds()))
              .toList();
      series.add(
          new Plot.Series(cause.heading(), Palette.ofCause(cause), Palette.Dash.SOLID, dots));
    }
    List<String> names =
        entries.stream()
            .map(entry -> Plot.label(results, entry.index(), entry.figures().isCutShort()))
            .toList();
    return new Plot(
        name,
        title,
        meaning
            + "; "
            + Comparison.basis(results)
            + "."
            + results.focusNote()
            + reservations(entries),
        Plot.Axis.ofSteps("", names),
        "Mean wait (" + scale.name() + ")",
        Plot.Kind.BARS,
        series);
  }

  static double sum(Figures figures, List<Metric> causes) {
    return causes.stream().mapToDouble(figures::mean).sum();
  }

  /** What must stand beside any picture of these policies' waits, after a space; may be empty. */
  static String reservations(List<Results.Entry> entries) {
    boolean unserved = entries.stream().anyMatch(e -> e.figures().mean(Metric.UNSERVED) > 0);
    boolean cutShort = entries.stream().anyMatch(entry -> entry.figures().isCutShort());
    return (unserved ? " Some jobs went unserved; those turned away are not in this chart." : "")
        + (cutShort ? " (≥) marks a policy whose waits are lower bounds." : "");
  }
}
