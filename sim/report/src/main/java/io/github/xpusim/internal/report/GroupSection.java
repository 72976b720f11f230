package io.github.xpusim.internal.report;

import io.github.xpusim.internal.formats.results.ResultFiles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The figures by vendor, and folded away, by pool, job size and queue. */
final class GroupSection {
  private static final int MOST_GROUPS = 30;
  private static final Sheet.Layout LAYOUT =
      new Sheet.Layout(List.of("by", "group"), Metric.COLUMNS);

  private final Map<String, Map<String, List<Member>>> groupsBy = new HashMap<>();

  /** One policy's figures for one group. */
  private record Member(Results.Entry entry, Figures figures) {
    /** A seed without a row for the group had none of its jobs, and counts as 0. */
    double count(Metric metric) {
      return figures.mean(metric) * figures.rows().size() / entry.runs().size();
    }
  }

  private GroupSection(Results results) {
    for (Results.Entry entry : results.focus().entries()) {
      Sheet sheet = results.sheet(entry.runs(), ResultFiles.GROUPS, LAYOUT);
      sheet
          .groupBy(row -> List.of(sheet.text("by", row), sheet.text("group", row)))
          .forEach(
              (key, rows) ->
                  groupsBy
                      .computeIfAbsent(key.get(0), unused -> new LinkedHashMap<>())
                      .computeIfAbsent(key.get(1), unused -> new ArrayList<>())
                      .add(new Member(entry, new Figures(sheet, rows))));
    }
  }

  static Section of(Results results) {
    GroupSection groups = new GroupSection(results);
    List<Metric> ofNodes = new ArrayList<>(Metric.HEADLINE);
    Stream.of(Metric.COST, Metric.IDLE_COST).filter(results::has).forEach(ofNodes::add);
    List<Section.Block> blocks = groups.blocks("vendor", ofNodes);
    blocks.add(
        new Section.Note(
            "A job counts under the vendor and pool that it ran on, so policies that place jobs"
                + " differently have different jobs in a group. One that never started and had a"
                + " choice is (unplaced); (none) is jobs and nodes without cards. Figures are "
                + (results.seeds() == 1 ? "of " : "")
                + Comparison.basis(results)
                + "."
                + results.focusNote()));
    blocks.add(new Section.Fold("By pool", groups.blocks("pool", ofNodes)));
    blocks.add(new Section.Fold("By job size", groups.blocks("size", Metric.OF_JOBS)));
    if (groups.groupsBy.getOrDefault("queue", Map.of()).size() > 1) {
      blocks.add(new Section.Fold("By queue", groups.blocks("queue", Metric.OF_JOBS)));
    }
    return new Section("vendors", "By vendor", blocks);
  }

  private List<Section.Block> blocks(String by, List<Metric> metrics) {
    Map<String, List<Member>> groups = groupsBy.getOrDefault(by, Map.of());
    Set<String> largest =
        groups.entrySet().stream()
            .sorted(Comparator.comparingDouble(group -> -jobs(group.getValue())))
            .limit(MOST_GROUPS)
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet());
    List<Grid.Band> bands = new ArrayList<>();
    groups.forEach(
        (name, members) -> {
          if (largest.contains(name)) {
            bands.add(new Grid.Band(name, members.stream().map(one -> row(one, metrics)).toList()));
          }
        });
    List<Section.Block> blocks = new ArrayList<>();
    blocks.add(new Section.Table(new Grid(Grid.headings(metrics), bands)));
    if (groups.size() > MOST_GROUPS) {
      String shown = "The " + MOST_GROUPS + " of " + groups.size() + " with the most jobs.";
      blocks.add(new Section.Note(shown + " Each run's groups.csv has them all."));
    }
    return blocks;
  }

  private static double jobs(List<Member> members) {
    return members.stream().mapToDouble(member -> member.count(Metric.JOBS)).sum();
  }

  private static Grid.Row row(Member member, List<Metric> metrics) {
    List<Grid.Cell> cells = Grid.cells(member.figures(), metrics);
    for (Metric count : List.of(Metric.JOBS, Metric.UNSERVED)) {
      int place = metrics.indexOf(count);
      String text = Unit.COUNT.print(member.count(count));
      cells.set(place, new Grid.Cell(text, "", cells.get(place).style()));
    }
    return new Grid.Row(member.entry(), cells);
  }
}
