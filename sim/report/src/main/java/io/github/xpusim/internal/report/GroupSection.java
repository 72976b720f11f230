package io.github.xpusim.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Waits by queue, vendor and job size: side by side, with all the figures folded away below. */
final class GroupSection {
  private static final int MOST_COLUMNS = 7;
  private static final int MOST_GROUPS = 30;

  private final Results results;
  private final Groups groups;
  private final GroupDifferences differences;

  private GroupSection(Results results, Groups groups, GroupDifferences differences) {
    this.results = results;
    this.groups = groups;
    this.differences = differences;
  }

  /** None for a kind that has only one group, since that repeats the whole. */
  static List<Section> of(Results results, Groups groups, GroupDifferences differences) {
    GroupSection maker = new GroupSection(results, groups, differences);
    List<Metric> ofNodes = new ArrayList<>(Metric.HEADLINE);
    Stream.of(Metric.COST, Metric.IDLE_COST).filter(results::has).forEach(ofNodes::add);
    String placed =
        " A job counts where it ran, so policies that place jobs differently have different jobs in a group."
            + " One that never started and had a choice is (unplaced); (none) is jobs and nodes without cards.";
    return Stream.of(
            maker.section("queue", "queue", Metric.OF_JOBS, ""),
            maker.section("vendor", "vendor", ofNodes, placed),
            maker.section("size", "job size", Metric.OF_JOBS, ""),
            maker.pools(ofNodes))
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Section> section(String by, String noun, List<Metric> metrics, String meaning) {
    if (groups.count(by) < 2) {
      return Optional.empty();
    }
    List<Section.Block> blocks = new ArrayList<>();
    blocks.add(new Section.Table(sideBySide(by)));
    blocks.add(
        new Section.Note(
            "The mean wait; "
                + Comparison.basis(results)
                + ". Each column's bars have a scale of their own."
                + (results.manifest().policies().size() > 1
                    ? " Better and worse are against the baseline, beyond chance."
                    : "")
                + (groups.count(by) > MOST_COLUMNS
                    ? " These are the " + MOST_COLUMNS + " with the most jobs."
                    : "")
                + meaning
                + results.focusNote()));
    blocks.add(new Section.Fold("All figures by " + noun, figures(by, metrics)));
    differences.fold(by, "Differences by " + noun).ifPresent(blocks::add);
    return Optional.of(new Section(by + "s", "Waits by " + noun, blocks));
  }

  private Optional<Section> pools(List<Metric> metrics) {
    Section.Block fold = new Section.Fold("All figures by pool", figures("pool", metrics));
    return Optional.of(new Section("pools", "Pools", List.of(fold)))
        .filter(unused -> groups.count("pool") > 1);
  }

  /** A row for each policy and a column for each group. */
  private Grid sideBySide(String by) {
    Map<String, List<Groups.Member>> columns = groups.largest(by, MOST_COLUMNS);
    List<Grid.Row> rows = new ArrayList<>();
    for (Results.Entry entry : results.focus().entries()) {
      List<Grid.Cell> cells = new ArrayList<>();
      columns.forEach(
          (name, members) -> cells.add(wait(entry, new Differences.Group(by, name), members)));
      rows.add(new Grid.Row(entry, cells));
    }
    return new Grid(
        columns.keySet().stream().map(Grid.Cell::number).toList(),
        List.of(new Grid.Band("", rows)));
  }

  private Grid.Cell wait(
      Results.Entry entry, Differences.Group group, List<Groups.Member> members) {
    Optional<Groups.Member> own =
        members.stream().filter(member -> member.entry().index() == entry.index()).findFirst();
    if (own.isEmpty() || own.get().count(Metric.JOBS) == 0) {
      return Grid.Cell.number(Unit.NONE);
    }
    Groups.Member member = own.get();
    double longest =
        members.stream()
            .mapToDouble(Groups.Member::meanWait)
            .filter(Double::isFinite)
            .reduce(Grid.Span.SHORTEST_FULL_S, Math::max);
    double unserved = member.count(Metric.UNSERVED);
    String verdict =
        differences.clearChange(entry, group).map(Differences.Difference::verdict).orElse("");
    return new Grid.Cell(
        member.figures().print(Metric.WAIT_MEAN) + (verdict.isEmpty() ? "" : ", " + verdict),
        "p95 "
            + member.figures().print(Metric.WAIT_P95)
            + (unserved > 0 ? "; " + Unit.COUNT.print(unserved) + " unserved" : ""),
        ("number " + verdict).strip(),
        member.meanWait(),
        List.of(new Grid.Span(0, member.meanWait() / longest, Palette.ofPolicy(entry.index()))));
  }

  private List<Section.Block> figures(String by, List<Metric> metrics) {
    List<Grid.Band> bands = new ArrayList<>();
    groups
        .largest(by, MOST_GROUPS)
        .forEach(
            (name, members) ->
                bands.add(
                    new Grid.Band(name, members.stream().map(one -> row(one, metrics)).toList())));
    List<Section.Block> blocks = new ArrayList<>();
    blocks.add(new Section.Table(new Grid(Grid.headings(metrics), bands)));
    if (groups.count(by) > MOST_GROUPS) {
      String shown = "The " + MOST_GROUPS + " of " + groups.count(by) + " with the most jobs.";
      blocks.add(new Section.Note(shown + " Each run's groups.csv has them all."));
    }
    return blocks;
  }

  private static Grid.Row row(Groups.Member member, List<Metric> metrics) {
    List<Grid.Cell> cells = Grid.cells(member.figures(), metrics);
    for (Metric count : List.of(Metric.JOBS, Metric.UNSERVED)) {
      int place = metrics.indexOf(count);
      cells.set(
          place, Grid.Cell.of(Unit.COUNT, member.count(count)).styled(cells.get(place).style()));
    }
    return new Grid.Row(member.entry(), cells);
  }
}
