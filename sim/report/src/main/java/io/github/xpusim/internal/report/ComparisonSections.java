package io.github.xpusim.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The comparison table, and the differences from the baseline. */
final class ComparisonSections {
  private static final int MOST_SHORTFALLS = 8;
  private static final Map<Metric, String> MEANINGS =
      Map.of(
          Metric.SLOWDOWN,
          "Slowdown is a job's turnaround over its duration, on average.",
          Metric.STRETCH,
          "Stretch is run time over duration: what contention and slower cards cost, waits"
              + " apart.",
          Metric.EVICTIONS,
          "Evictions are the times that a running job was taken off its node.",
          Metric.LOST_WORK,
          "Lost work is the progress that they threw away.",
          Metric.THROTTLED,
          "Throttled is the share of services' compute demand that was denied.",
          Metric.OOM_EVENTS,
          "OOM events are starts that left a card's memory demand above its real memory.",
          Metric.MEMORY_PEAK,
          "Peak memory demand is the most asked of any one card, against its real memory.",
          Metric.ROUNDING_WASTE,
          "Rounding waste is the share of the fleet booked beyond what jobs asked for.");

  private ComparisonSections() {}

  static List<Section> of(Results results) {
    if (results.manifest().policies().size() == 1) {
      return List.of(table(results, List.of()));
    }
    Differences differences = new Differences(results);
    return List.of(table(results, differences.shortfalls()), differences(results, differences));
  }

  private static Section table(Results results, List<String> shortfalls) {
    List<Section.Block> blocks = new ArrayList<>();
    if (shortfalls.size() > MOST_SHORTFALLS) {
      String summary = "In " + shortfalls.size() + " comparisons, one policy serves fewer jobs.";
      blocks.add(new Section.Alert(List.of(summary, Comparison.shortfallAdvice(results))));
      blocks.add(new Section.Fold("Which serve fewer", List.of(new Section.Items(shortfalls))));
    } else if (!shortfalls.isEmpty()) {
      blocks.add(
          new Section.Alert(
              Stream.concat(shortfalls.stream(), Stream.of(Comparison.shortfallAdvice(results)))
                  .toList()));
    }
    blocks.add(new Section.Table(Grid.of(results, results.applicable(Metric.HEADLINE))));
    Comparison.cautions(results).forEach(caution -> blocks.add(new Section.Note(caution)));
    blocks.add(
        new Section.Note(
            results.isPacking()
                ? FillSection.MEANING + " The table shows " + Comparison.basis(results) + "."
                : "Jobs submitted in the window; "
                    + Comparison.basis(results)
                    + ". Unserved jobs were turned away, killed or left unfinished. 95% of jobs waited"
                    + " no longer than the p95 wait. Allocation is the share of the fleet booked (above"
                    + " 100% is overcommit), utilisation the share of its compute delivered, and"
                    + " fragmentation the share that is free but of no use to a typical job."));
    List<Metric> sideEffects = Comparison.sideEffects(results);
    if (!sideEffects.isEmpty()) {
      blocks.add(new Section.Table(Grid.of(results, sideEffects)));
      blocks.add(
          new Section.Note(
              sideEffects.stream().map(MEANINGS::get).collect(Collectors.joining(" "))));
    }
    return new Section("comparison", "Comparison", blocks);
  }

  private static Section differences(Results results, Differences differences) {
    List<Section.Block> blocks = new ArrayList<>();
    blocks.add(
        new Section.Table(
            Grid.of(
                results,
                Grid.headings(results.applicable(Differences.METRICS)),
                entry ->
                    entry.index() == 0 ? List.of() : List.of(cells(results, entry, differences)))));
    blocks.add(new Section.Alert(differences.cautions()));
    blocks.add(
        new Section.Note(
            "Each figure minus the baseline's; pp is percentage points."
                + (differences.hasIntervals() ? verdicts(results, differences) : "")));
    blocks.addAll(new GroupDifferences(results).blocks());
    String baseline = results.manifest().policies().get(0);
    return new Section("differences", "Differences from " + baseline, blocks);
  }

  private static String verdicts(Results results, Differences differences) {
    return " Under it is its 95% interval, "
        + differences.method()
        + ". The verdict is unclear where the interval"
        + (results.isPacking()
            ? " includes 0. The number of jobs dropped says nothing of their size, so it has no verdict."
            : " includes 0, and never better for a policy that leaves more jobs unserved. Allocation"
                + " has no better direction, so no verdict.");
  }

  private static List<Grid.Cell> cells(
      Results results, Results.Entry entry, Differences differences) {
    return results.applicable(Differences.METRICS).stream()
        .map(metric -> differences.of(entry, metric).map(found -> cell(metric, found)))
        .map(cell -> cell.orElse(Grid.Cell.number(Unit.NONE)))
        .toList();
  }

  static Grid.Cell cell(Metric metric, Differences.Difference difference) {
    String verdict = difference.verdict();
    boolean alarming = metric == Metric.UNSERVED && difference.change().startsWith("+");
    return new Grid.Cell(
        difference.markedChange() + (verdict.isEmpty() ? "" : ", " + verdict),
        verdict.equals("same") ? "" : difference.interval(),
        ("number " + (alarming ? "alarming" : verdict)).strip());
  }
}
