package io.github.xpusim.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The differences from the baseline for each queue, vendor and size of job, at one point. */
final class GroupDifferences {
  private static final List<Metric> METRICS =
      List.of(Metric.UNSERVED, Metric.WAIT_MEAN, Metric.WAIT_P95, Metric.TURNAROUND_P95);
  private static final String CAUTION =
      "Among this many intervals, about one in twenty is clear by chance alone.";

  private final Results results;
  private final Differences differences;

  /** The policies but the baseline. */
  private final List<Results.Entry> entries;

  GroupDifferences(Results results) {
    this.results = results;
    this.differences = Differences.ofGroups(results);
    this.entries = results.focus().entries().stream().filter(entry -> entry.index() > 0).toList();
  }

  /** None of a kind that has only one, since that repeats the whole. */
  private List<Differences.Group> groups(String by) {
    List<Differences.Group> groups =
        entries.stream()
            .flatMap(entry -> differences.groupsOf(entry).stream())
            .filter(group -> group.by().equals(by))
            .distinct()
            .toList();
    return groups.size() > 1 ? groups : List.of();
  }

  /** The change in a group's mean wait, if it is more than chance. */
  Optional<Differences.Difference> clearChange(Results.Entry entry, Differences.Group group) {
    return differences
        .of(entry, group, Metric.WAIT_MEAN)
        .filter(found -> List.of("better", "worse").contains(found.verdict()));
  }

  /** A phrase for each group whose jobs clearly wait longer under this policy. */
  List<String> losers(Results.Entry entry) {
    List<String> losers = new ArrayList<>();
    for (Differences.Group group : groups()) {
      clearChange(entry, group)
          .filter(found -> found.verdict().equals("worse"))
          .ifPresent(
              found ->
                  losers.add(
                      "the mean wait of "
                          + group.by()
                          + " "
                          + group.name()
                          + " ("
                          + found.change()
                          + ")"));
    }
    return losers;
  }

  private List<Differences.Group> groups() {
    return Stream.of("queue", "vendor", "size").flatMap(by -> groups(by).stream()).toList();
  }

  Optional<Section.Block> fold(String by, String title) {
    List<Grid.Band> bands = new ArrayList<>();
    for (Differences.Group group : groups(by)) {
      bands.add(new Grid.Band(group.name(), entries.stream().map(one -> row(one, group)).toList()));
    }
    if (bands.isEmpty()) {
      return Optional.empty();
    }
    String note =
        "A difference without an interval has too few seeds or blocks of time behind it. "
            + CAUTION
            + results.focusNote();
    return Optional.of(
        new Section.Fold(
            title,
            List.of(
                new Section.Table(new Grid(Grid.headings(METRICS), bands)),
                new Section.Note(note))));
  }

  private Grid.Row row(Results.Entry entry, Differences.Group group) {
    return new Grid.Row(
        entry,
        METRICS.stream()
            .map(
                metric ->
                    differences
                        .of(entry, group, metric)
                        .map(found -> ComparisonSections.cell(metric, found))
                        .orElse(Grid.Cell.number(Unit.NONE)))
            .toList());
  }

  /** Only the mean waits that clearly differ, as all would fill the screen. */
  void print(PlainText text) {
    List<Differences.Group> groups = groups();
    if (groups.isEmpty() || !differences.hasIntervals()) {
      return;
    }
    List<Grid.Row> rows = new ArrayList<>();
    for (Results.Entry entry : entries) {
      for (Differences.Group group : groups) {
        clearChange(entry, group)
            .map(
                found ->
                    TerminalTable.cells(
                        Words.visible(group.name()),
                        found.markedChange(),
                        found.interval(),
                        found.verdict()))
            .ifPresent(cells -> rows.add(new Grid.Row(entry, cells)));
      }
    }
    text.paragraph(
        List.of(
            (rows.isEmpty()
                    ? "No queue's, vendor's or job size's mean wait clearly differs."
                    : "Queues, vendors and job sizes whose mean wait clearly differs. " + CAUTION)
                + results.focusNote()));
    if (!rows.isEmpty()) {
      text.grid(
          new Grid(
              TerminalTable.cells("Group", "Difference", "95% interval", "Verdict"),
              List.of(new Grid.Band("", rows))));
    }
  }
}
