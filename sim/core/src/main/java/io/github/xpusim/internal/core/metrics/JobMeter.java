package io.github.xpusim.internal.core.metrics;

import io.github.xpusim.model.Job;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tallies the jobs submitted in the window, and joins their figures to the cluster's. */
public final class JobMeter {

  /** Each job is tallied once, in the finest grouping; a group's figures are those of its cells. */
  private record Cell(String vendor, String pool, JobSize size, String queue, long week) {
    String name(RunFigures.By by) {
      return switch (by) {
        case VENDOR -> vendor;
        case POOL -> pool;
        case SIZE -> size.label();
        case QUEUE -> queue;
        case WEEK -> Long.toString(week);
      };
    }

    static Comparator<Cell> order(RunFigures.By by) {
      return switch (by) {
        case SIZE -> Comparator.comparing(Cell::size);
        case WEEK -> Comparator.comparingLong(Cell::week);
        case VENDOR, POOL, QUEUE -> Comparator.comparing(cell -> cell.name(by));
      };
    }
  }

  private final Window window;
  private final Map<Cell, JobTally> cells = new LinkedHashMap<>();
  private final UnservedTally unserved = new UnservedTally();
  private final LongestWaits longest = new LongestWaits();
  private final LostUse lost = new LostUse();

  public JobMeter(Window window) {
    this.window = window;
  }

  /**
   * Tallies one job.
   *
   * @param resident whether it was running before the start. Such a pod is in no figure of waits,
   *     whether it stayed or was placed anew, so that the two are compared over the same jobs.
   */
  public void add(JobOutcome outcome, boolean resident) {
    Job job = outcome.job();
    if (!window.contains(job.submitMs())) {
      return;
    }
    Cell cell =
        new Cell(
            outcome.vendor(),
            outcome.pool(),
            JobSize.of(job),
            job.queue().isEmpty() ? JobOutcome.NONE : job.queue(),
            ClusterMeter.weekOf(job.submitMs()));
    JobTally tally = cells.computeIfAbsent(cell, unused -> new JobTally());
    if (resident) {
      tally.addWithoutWait(outcome);
    } else {
      tally.add(outcome);
      longest.add(outcome);
    }
    lost.add(outcome);
    if (!outcome.status().isServed()) {
      unserved.add(outcome.status(), outcome.reason(), job.id());
    }
  }

  /**
   * The run's figures, once every job has been added and the cluster's meter has reached the end.
   */
  public RunFigures finish(ClusterMeter cluster) {
    List<JobTally> all = List.copyOf(cells.values());
    Figures summary = cluster.summary();
    JobTally.report(all, summary);
    lost.report(cluster.measured(), summary);
    List<RunFigures.Group> groups = new ArrayList<>();
    for (RunFigures.By by : RunFigures.By.values()) {
      Map<String, Figures> figures = cluster.groups(by);
      Map<String, List<JobTally>> tallies = talliesBy(by);
      tallies.keySet().forEach(name -> figures.computeIfAbsent(name, unused -> new Figures()));
      figures.forEach(
          (name, theirs) -> {
            JobTally.report(tallies.getOrDefault(name, List.of()), theirs);
            groups.add(new RunFigures.Group(by, name, theirs));
          });
    }
    return new RunFigures(
        cluster.measured(),
        summary,
        groups,
        cluster.timeline(),
        JobTally.waitPercentiles(all),
        unserved.commonestFirst(),
        cluster.nodeMap(),
        longest.longestFirst());
  }

  private Map<String, List<JobTally>> talliesBy(RunFigures.By by) {
    Map<String, List<JobTally>> tallies = new LinkedHashMap<>();
    cells.entrySet().stream()
        .sorted(Map.Entry.comparingByKey(Cell.order(by)))
        .forEach(
            cell ->
                tallies
                    .computeIfAbsent(cell.getKey().name(by), unused -> new ArrayList<>())
                    .add(cell.getValue()));
    return tallies;
  }
}
