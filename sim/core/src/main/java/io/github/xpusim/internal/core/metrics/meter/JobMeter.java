package io.github.xpusim.internal.core.metrics.meter;

import io.github.xpusim.internal.core.metrics.Figures;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.JobSize;
import io.github.xpusim.internal.core.metrics.MeasuredWindow;
import io.github.xpusim.internal.core.metrics.RunFigures;
import io.github.xpusim.model.Job;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tallies the jobs submitted in the window, and joins their figures to the cluster's. */
public final class JobMeter {

  /** Each job is tallied once, in the finest grouping; a group's figures are those of its cells. */
  private record JobCell(String vendor, String pool, JobSize size, String queue, long week) {
    boolean is(JobOutcome outcome, String itsQueue, long itsWeek) {
      return week == itsWeek
          && queue.equals(itsQueue)
          && pool.equals(outcome.pool())
          && vendor.equals(outcome.vendor());
    }

    String name(RunFigures.GroupBy by) {
      return switch (by) {
        case VENDOR -> vendor;
        case POOL -> pool;
        case SIZE -> size.label();
        case QUEUE -> queue;
        case WEEK -> Long.toString(week);
        case SERVICE -> throw new IllegalArgumentException("no job belongs to a service");
      };
    }

    static Comparator<JobCell> order(RunFigures.GroupBy by) {
      return switch (by) {
        case SIZE -> Comparator.comparing(JobCell::size);
        case WEEK -> Comparator.comparingLong(JobCell::week);
        case VENDOR, POOL, QUEUE, SERVICE -> Comparator.comparing(cell -> cell.name(by));
      };
    }
  }

  private record CellTally(JobCell cell, JobTally tally) {}

  private final MeasuredWindow window;
  private final Map<JobCell, JobTally> cells = new LinkedHashMap<>();

  /** The next job of a size mostly has the same cell. */
  private final Map<JobSize, CellTally> lastOfSize = new EnumMap<>(JobSize.class);

  private final UnservedTally unserved = new UnservedTally();
  private final LongestWaits longest = new LongestWaits();
  private final LostWork lost = new LostWork();
  private final SplitGangs splits = new SplitGangs();

  /** Replicas are in no figure of jobs, but the memory that they exhaust is the cards'. */
  private final JobTally replicas = new JobTally();

  public JobMeter(MeasuredWindow window) {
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
    if (job.isReplica()) {
      JobOutcome.Stay stay = outcome.stay();
      if (stay != null && stay.startMs() <= window.toMs() && stay.endMs() >= window.fromMs()) {
        replicas.addStarts(outcome);
      }
      return;
    }
    if (!window.contains(job.submitMs())) {
      return;
    }
    JobTally tally = tallyOf(outcome);
    if (resident) {
      tally.addWithoutWait(outcome);
    } else {
      tally.add(outcome);
      longest.add(outcome);
    }
    lost.add(outcome);
    splits.add(outcome);
    if (!outcome.status().isServed()) {
      unserved.add(outcome.status(), outcome.reason(), job.id());
    }
  }

  private JobTally tallyOf(JobOutcome outcome) {
    Job job = outcome.job();
    JobSize size = JobSize.of(job);
    String queue = job.queue().isEmpty() ? JobOutcome.NONE : job.queue();
    long week = ClusterMeter.weekOf(job.submitMs());
    CellTally last = lastOfSize.get(size);
    if (last == null || !last.cell.is(outcome, queue, week)) {
      JobCell cell = new JobCell(outcome.vendor(), outcome.pool(), size, queue, week);
      last = new CellTally(cell, cells.computeIfAbsent(cell, unused -> new JobTally()));
      lastOfSize.put(size, last);
    }
    return last.tally;
  }

  /**
   * The run's figures, once every job has been added and the cluster's meter has reached the end.
   */
  public RunFigures finish(ClusterMeter cluster) {
    List<JobTally> all = new ArrayList<>(cells.values());
    if (!replicas.isEmpty()) {
      all.add(replicas);
    }
    Figures summary = cluster.summary();
    // Percentiles are costly, and one vendor, pool or queue often has all the jobs.
    Map<List<JobTally>, Figures> known = new HashMap<>();
    summary.setAll(known.computeIfAbsent(all, JobMeter::figuresOf));
    lost.report(cluster.measured(), summary);
    splits.report(summary);
    List<RunFigures.GroupFigures> groups = new ArrayList<>();
    for (RunFigures.GroupBy by : EnumSet.complementOf(EnumSet.of(RunFigures.GroupBy.SERVICE))) {
      Map<String, Figures> figures = cluster.groups(by);
      Map<String, List<JobTally>> tallies = talliesBy(by);
      tallies.keySet().forEach(name -> figures.computeIfAbsent(name, unused -> new Figures()));
      figures.forEach(
          (name, theirs) -> {
            theirs.setAll(
                known.computeIfAbsent(tallies.getOrDefault(name, List.of()), JobMeter::figuresOf));
            groups.add(new RunFigures.GroupFigures(by, name, theirs));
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
        longest.longestFirst(),
        cluster.chargeback().finish(summary, cluster.measured()));
  }

  private static Figures figuresOf(List<JobTally> tallies) {
    Figures figures = new Figures();
    JobTally.report(tallies, figures);
    return figures;
  }

  private Map<String, List<JobTally>> talliesBy(RunFigures.GroupBy by) {
    Map<String, List<JobTally>> tallies = new LinkedHashMap<>();
    cells.entrySet().stream()
        .sorted(Map.Entry.comparingByKey(JobCell.order(by)))
        .forEach(
            cell ->
                tallies
                    .computeIfAbsent(cell.getKey().name(by), unused -> new ArrayList<>())
                    .add(cell.getValue()));
    return tallies;
  }
}
