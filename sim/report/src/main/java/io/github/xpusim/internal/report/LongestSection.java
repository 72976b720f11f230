package io.github.xpusim.internal.report;

import io.github.xpusim.internal.formats.results.Manifest;
import io.github.xpusim.internal.formats.results.ResultFiles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The jobs that waited longest under each policy, and why. */
final class LongestSection {
  private static final int ROWS = 20;
  private static final int MOST_OF_A_POLICY = 10;
  private static final Sheet.Layout LAYOUT =
      new Sheet.Layout(
          List.of("id", "queue", "size", "status"),
          Stream.concat(Stream.of("wait_s"), Metric.CAUSES.stream().map(Metric::column)).toList());

  private LongestSection() {}

  /** Nothing where no job waited, or the runs have no such file. */
  static Optional<Section> of(Results results) {
    List<Results.Entry> entries = results.focus().entries();
    int each = Math.max(2, Math.min(MOST_OF_A_POLICY, ROWS / entries.size()));
    List<Grid.Row> rows = new ArrayList<>();
    for (Results.Entry entry : entries) {
      Sheet sheet = results.firstRun(entry, ResultFiles.LONGEST_WAITS, LAYOUT);
      IntStream.range(0, Math.min(each, sheet.size()))
          .forEach(row -> rows.add(new Grid.Row(entry, cells(sheet, row))));
    }
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    List<Grid.Cell> header =
        new ArrayList<>(List.of(Grid.Cell.text("Job"), Grid.Cell.number("Wait")));
    Stream.of("Causes", "Size", "Queue", "Status").map(Grid.Cell::text).forEach(header::add);
    Manifest.RunEntry run = entries.get(0).runs().get(0);
    String note =
        "The longest %s of each policy in seed %s; each run's longest_waits.csv has more.%s For one job's whole story: xpusim explain FOLDER JOB --run %s"
            .formatted(each, run.seed(), results.focusNote(), run.run());
    return Optional.of(
        new Section(
            "longest",
            "The longest waits",
            List.of(
                new Section.Table(new Grid(header, List.of(new Grid.Band("", rows)))),
                new Section.Note(note))));
  }

  private static List<Grid.Cell> cells(Sheet sheet, int row) {
    double wait = sheet.number("wait_s", row);
    ToDoubleFunction<Metric> share = cause -> sheet.number(cause.column(), row) / wait;
    String causes =
        Metric.CAUSES.stream()
            .filter(cause -> share.applyAsDouble(cause) >= 0.005)
            .sorted(Comparator.comparingDouble(share).reversed())
            .map(cause -> cause.word() + " " + Words.percent(share.applyAsDouble(cause)))
            .collect(Collectors.joining(", "));
    String status = sheet.text("status", row);
    return List.of(
        Grid.Cell.text(sheet.text("id", row)),
        Grid.Cell.number(
            (status.equals("unfinished") ? "≥ " : "") + Unit.SECONDS.print(wait), wait),
        Grid.Cell.text(causes),
        Grid.Cell.text(sheet.text("size", row)),
        Grid.Cell.text(sheet.text("queue", row)),
        Grid.Cell.text(status));
  }
}
