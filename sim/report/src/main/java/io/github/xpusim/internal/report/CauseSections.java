package io.github.xpusim.internal.report;

import io.github.xpusim.internal.formats.results.ResultFiles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Why jobs waited, why cards were of no use, and why jobs went unserved. */
final class CauseSections {
  private static final int MOST_REASONS = 6;
  private static final Sheet.Layout UNSERVED =
      new Sheet.Layout(List.of("status", "reason", "example"), List.of("jobs"));

  private record Reason(String status, String text, double jobs, String example) {}

  private CauseSections() {}

  static Section waits(Results results) {
    List<Metric> totals = List.of(Metric.UNSERVED, Metric.WAIT_MEAN);
    List<Grid.Cell> header = new ArrayList<>(Grid.headings(totals));
    header.addAll(Grid.headings(Metric.CAUSES));
    header.add(Grid.Cell.number("All but capacity"));
    Grid grid =
        Grid.of(
            results,
            header,
            entry -> {
              Figures figures = entry.figures();
              List<Grid.Cell> cells = new ArrayList<>(Grid.cells(figures, totals));
              cells.addAll(Grid.cells(figures, Metric.CAUSES));
              cells.add(
                  Grid.Cell.number(figures.printWait(WaitPlots.sum(figures, Metric.IDLE_CAUSES))));
              return List.of(cells);
            });
    return new Section(
        "causes",
        "Why jobs waited",
        List.of(
            new Section.Pictures(List.of(WaitPlots.causes(results), WaitPlots.idleCauses(results))),
            new Section.Table(grid),
            new Section.Note(
                "The six causes sum to the mean wait. Capacity: too little is free for the job and"
                    + " those ahead of it. The others say why cards stand idle while jobs wait."
                    + " Quota: the job's quota is used up. Queue: it fits, but the queue's order"
                    + " holds it. Provisioning: its node is starting. Allocator: a node has room,"
                    + " but the allocator's rules refuse. Fragmentation: enough is free, but not"
                    + " in one place.")));
  }

  static Section fragmentation(Results results) {
    List<Metric> metrics =
        List.of(Metric.FRAGMENTATION, Metric.SLIVERS, Metric.HOST, Metric.WRONG_MODEL);
    return new Section(
        "fragmentation",
        "Fragmentation by cause",
        List.of(
            new Section.Table(Grid.of(results, metrics)),
            new Section.Note(
                "The share of the fleet that is free but that a typical job could not use: because"
                    + " too little is free on enough cards (slivers), because the node lacks CPU or"
                    + " RAM, or because the card is of the wrong model.")));
  }

  static Section unserved(Results results) {
    Grid grid =
        Grid.of(
            results,
            cells("Jobs", "Status", "Reason", "Example job"),
            entry -> entry.figures().mean(Metric.UNSERVED) > 0 ? rows(results, entry) : List.of());
    return new Section(
        "unserved",
        "Unserved jobs",
        grid.bands().isEmpty()
            ? List.of(
                new Section.Note(
                    results.isPacking()
                        ? "Every job was placed."
                        : "Every job submitted in the window was served."))
            : List.of(
                new Section.Table(grid),
                new Section.Note(
                    (results.isPacking()
                            ? "Jobs that were not placed"
                            : "Jobs that neither completed nor were still running as services")
                        + ", commonest"
                        + " reason first; "
                        + Comparison.basis(results)
                        + ". Each run's unserved.csv has all of its reasons.")));
  }

  private static List<List<Grid.Cell>> rows(Results results, Results.Entry entry) {
    Sheet sheet = results.sheet(entry.runs(), ResultFiles.UNSERVED, UNSERVED);
    List<Reason> reasons = new ArrayList<>();
    sheet
        .groupBy(row -> List.of(sheet.text("status", row), sheet.text("reason", row)))
        .forEach(
            (key, rows) -> {
              double jobs = sheet.numbers("jobs", rows).sum() / entry.runs().size();
              reasons.add(
                  new Reason(key.get(0), key.get(1), jobs, sheet.text("example", rows.get(0))));
            });
    reasons.sort(Comparator.comparingDouble(Reason::jobs).reversed());
    if (reasons.size() > MOST_REASONS) {
      List<Reason> rest = reasons.subList(MOST_REASONS - 1, reasons.size());
      double jobs = rest.stream().mapToDouble(Reason::jobs).sum();
      Reason others = new Reason("", Words.count(rest.size(), "other reason"), jobs, "");
      rest.clear();
      reasons.add(others);
    }
    return reasons.stream()
        .map(one -> cells(Unit.number(one.jobs()), one.status(), one.text(), one.example()))
        .toList();
  }

  private static List<Grid.Cell> cells(String jobs, String status, String reason, String example) {
    return List.of(
        Grid.Cell.number(jobs),
        Grid.Cell.text(status),
        Grid.Cell.text(reason),
        Grid.Cell.text(example));
  }
}
