package io.github.xpusim.internal.core.metrics.meter;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.metrics.Figure;
import io.github.xpusim.internal.core.metrics.Figures;
import io.github.xpusim.internal.core.metrics.JobAttempt;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.JobStatus;
import io.github.xpusim.internal.core.metrics.PercentileSample;
import io.github.xpusim.internal.core.metrics.WaitCause;
import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.model.Job;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** What happened to one set of jobs. Times are in milliseconds until they are reported. */
final class JobTally {
  private static final long SHORTEST_FOR_SLOWDOWN = 10 * Durations.SECOND;
  private static final WaitCause[] CAUSES = WaitCause.values();

  private final Map<JobStatus, long[]> statuses = new EnumMap<>(JobStatus.class);
  private final double[] waitByCause = new double[CAUSES.length];
  private final PercentileSample waits = new PercentileSample(0);
  private final PercentileSample turnarounds = new PercentileSample(0);
  private final PercentileSample slowdowns = new PercentileSample(1);
  private double runTime;
  private double nominalTime;
  private long evictions;
  private long culled;
  private double lostTime;
  private long memoryExhaustions;
  private double memoryPeak;
  private long firstSubmit = Long.MAX_VALUE;
  private long lastEnd = Long.MIN_VALUE;

  void add(JobOutcome outcome) {
    if (!outcome.wasTurnedAway()) {
      waits.add((double) outcome.waits().total());
      for (int i = 0; i < CAUSES.length && outcome.waits().total() > 0; i++) {
        waitByCause[i] += (double) outcome.waits().of(CAUSES[i]);
      }
    }
    addWithoutWait(outcome);
  }

  /** Counts the job in every figure but those of waits. */
  void addWithoutWait(JobOutcome outcome) {
    Job job = outcome.job();
    JobOutcome.Stay stay = outcome.stay();
    statuses.computeIfAbsent(outcome.status(), unused -> new long[1])[0]++;
    firstSubmit = Math.min(firstSubmit, job.submitMs());
    if (stay == null) {
      return;
    }
    long ranMs = outcome.attempts().isEmpty() ? stay.endMs() - stay.startMs() : 0;
    for (int i = 0; i < outcome.attempts().size(); i++) {
      JobAttempt attempt = outcome.attempts().get(i);
      evictions += attempt.eviction().isEmpty() ? 0 : 1;
      lostTime += (double) attempt.lostMs();
      ranMs += attempt.endMs() - attempt.startMs();
    }
    addStarts(outcome);
    if (stay.endMs() != Job.FOREVER) {
      lastEnd = Math.max(lastEnd, stay.endMs());
    }
    if (outcome.status() == JobStatus.COMPLETED) {
      double turnaround = (double) (stay.endMs() - job.submitMs());
      long neededMs = outcome.wasCulled() ? ranMs : job.durationMs();
      culled += outcome.wasCulled() ? 1 : 0;
      turnarounds.add(turnaround);
      slowdowns.add(Math.max(1, turnaround / (double) Math.max(neededMs, SHORTEST_FOR_SLOWDOWN)));
      runTime += (double) ranMs;
      nominalTime += (double) neededMs;
    }
  }

  /** Counts only the memory pressure that a job which has started met. */
  void addStarts(JobOutcome outcome) {
    List<JobAttempt> attempts = outcome.attempts();
    for (int i = 0; i < attempts.size(); i++) {
      addStart(attempts.get(i).memoryPressure());
    }
    if (attempts.isEmpty()) {
      addStart(requireNonNull(outcome.stay()).memoryPressure());
    }
  }

  private void addStart(double memoryPressure) {
    memoryExhaustions += memoryPressure > 1 ? 1 : 0;
    memoryPeak = Math.max(memoryPeak, memoryPressure);
  }

  /** Whether it would add nothing to any figure. */
  boolean isEmpty() {
    return statuses.isEmpty() && memoryPeak == 0;
  }

  PercentileSample waits() {
    return waits;
  }

  PercentileSample turnarounds() {
    return turnarounds;
  }

  /** How many of these jobs ended in each way. */
  static Figures statusesOf(List<JobTally> tallies) {
    Figures figures = new Figures();
    reportStatuses(tallies, figures);
    return figures;
  }

  /** Sets the job figures of these tallies taken together. */
  static void report(List<JobTally> tallies, Figures figures) {
    reportStatuses(tallies, figures);
    reportWaits(tallies, figures);
    PercentileSample turnarounds = union(tallies, tally -> tally.turnarounds, 0);
    if (turnarounds.count() > 0) {
      figures.set(Figure.TURNAROUND_P95_S, seconds(turnarounds.percentiles(95)[0]));
      PercentileSample slowdowns = union(tallies, tally -> tally.slowdowns, 1);
      figures.setRatio(Figure.SLOWDOWN_MEAN, slowdowns.sum(), (double) slowdowns.count());
      figures.set(Figure.SLOWDOWN_P95, slowdowns.percentiles(95)[0]);
    }
    figures.setRatio(
        Figure.STRETCH,
        sum(tallies, tally -> tally.runTime),
        sum(tallies, tally -> tally.nominalTime));
    figures.set(Figure.OOM_EVENTS, sum(tallies, tally -> (double) tally.memoryExhaustions));
    tallies.stream()
        .mapToDouble(tally -> tally.memoryPeak)
        .filter(peak -> peak > 0)
        .max()
        .ifPresent(peak -> figures.set(Figure.MEMORY_DEMAND_PEAK, peak));
    long first =
        tallies.stream().mapToLong(tally -> tally.firstSubmit).min().orElse(Long.MAX_VALUE);
    long last = tallies.stream().mapToLong(tally -> tally.lastEnd).max().orElse(Long.MIN_VALUE);
    if (last >= first) {
      figures.set(Figure.MAKESPAN_S, seconds((double) (last - first)));
    }
    figures.set(Figure.CULLED, sum(tallies, tally -> (double) tally.culled));
    figures.set(Figure.EVICTIONS, sum(tallies, tally -> (double) tally.evictions));
    figures.set(Figure.LOST_WORK_S, seconds(sum(tallies, tally -> tally.lostTime)));
  }

  private static void reportStatuses(List<JobTally> tallies, Figures figures) {
    double jobs = 0;
    double unserved = 0;
    for (JobStatus status : JobStatus.values()) {
      double count =
          sum(tallies, tally -> (double) tally.statuses.getOrDefault(status, new long[1])[0]);
      figures.set(Figure.of(status), count);
      jobs += count;
      unserved += status.isServed() ? 0 : count;
    }
    figures.set(Figure.JOBS, jobs);
    figures.set(Figure.UNSERVED, unserved);
  }

  private static void reportWaits(List<JobTally> tallies, Figures figures) {
    PercentileSample waits = union(tallies, tally -> tally.waits, 0);
    figures.set(Figure.WAITED, waits.aboveFloor());
    if (waits.count() == 0) {
      return;
    }
    double count = (double) waits.count();
    figures.setRatio(Figure.WAIT_MEAN_S, seconds(waits.sum()), count);
    double[] at = waits.percentiles(50, 95, 99, 100);
    figures.set(Figure.WAIT_P50_S, seconds(at[0]));
    figures.set(Figure.WAIT_P95_S, seconds(at[1]));
    figures.set(Figure.WAIT_P99_S, seconds(at[2]));
    figures.set(Figure.WAIT_MAX_S, seconds(at[3]));
    for (int i = 0; i < CAUSES.length; i++) {
      int cause = i;
      figures.setRatio(
          Figure.of(CAUSES[i]), seconds(sum(tallies, tally -> tally.waitByCause[cause])), count);
    }
  }

  /** The wait in seconds at each whole percentile. */
  static List<Double> waitPercentiles(List<JobTally> tallies) {
    PercentileSample waits = union(tallies, tally -> tally.waits, 0);
    return waits.count() == 0
        ? List.of()
        : Arrays.stream(waits.percentiles(IntStream.rangeClosed(0, 100).toArray()))
            .mapToObj(JobTally::seconds)
            .toList();
  }

  private static PercentileSample union(
      List<JobTally> tallies, Function<JobTally, PercentileSample> sample, double floor) {
    return PercentileSample.union(tallies.stream().map(sample).toList(), floor);
  }

  private static double sum(List<JobTally> tallies, ToDoubleFunction<JobTally> value) {
    return tallies.stream().mapToDouble(value).sum();
  }

  private static double seconds(double millis) {
    return millis / Durations.SECOND;
  }
}
