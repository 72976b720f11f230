package io.github.xpusim.internal.report;

import io.github.xpusim.internal.formats.results.Manifest;
import io.github.xpusim.internal.formats.results.ResultFiles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import tech.tablesaw.api.DoubleColumn;

/** How long jobs waited. */
final class WaitPlots {
  private static final int POINTS_PER_STEP = 12;

  private WaitPlots() {}

  /** The share of jobs that waited longer than each length of time, over all seeds. */
  static Plot distribution(Results results) {
    List<Results.Entry> entries = results.focus().entries();
    List<DoubleColumn> waits =
        entries.stream()
            .map(entry -> percentiles(results, entry.runs(), ResultFiles.WAITS, "wait_s"))
            .toList();
    Plot.Axis axis = axis(waits);
    List<Plot.Series> series = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      Results.Entry entry = entries.get(i);
      List<Plot.Dot> dots = exceedance(waits.get(i), axis);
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
        axis,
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

  static Plot.Axis axis(List<DoubleColumn> waits) {
    return WaitAxis.covering("Wait", longest(waits));
  }

  static List<Plot.Dot> exceedance(DoubleColumn waits, Plot.Axis axis) {
    double[] all = waits.asDoubleArray();
    List<Plot.Dot> dots = new ArrayList<>();
    for (int i = 0; i <= axis.max() * POINTS_PER_STEP; i++) {
      double place = (double) i / POINTS_PER_STEP;
      double seconds = WaitAxis.seconds(place);
      double longer = (double) Arrays.stream(all).filter(wait -> wait > seconds).count();
      dots.add(new Plot.Dot(place, 100 * longer / all.length));
    }
    return dots;
  }

  /** What must stand beside any picture of these policies' waits, after a space; may be empty. */
  static String reservations(List<Results.Entry> entries) {
    boolean unserved = entries.stream().anyMatch(e -> e.figures().mean(Metric.UNSERVED) > 0);
    boolean cutShort = entries.stream().anyMatch(entry -> entry.figures().isCutShort());
    return (unserved ? " Some jobs went unserved; those turned away are not in this chart." : "")
        + (cutShort ? " (≥) marks a policy whose waits are lower bounds." : "");
  }
}
