package io.github.xpusim.internal.policies.azure.formula;

import io.github.xpusim.internal.core.text.Durations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The samples of one metric that have reached formulas. They are numbered by their sampling
 * instant, from 0, and kept as runs of equal values, so a week without change takes no more memory
 * than a minute.
 */
public final class SampleSeries {
  /** Milliseconds between samples. */
  public static final long PERIOD = 30 * Durations.SECOND;

  /** Samples {@code from} up to, but not including, {@code to}. */
  private record SampleRun(long from, long to, double value) {}

  private final List<SampleRun> runs = new ArrayList<>();
  private long end;
  private long count;
  private long first = -1;

  /** Gives this value to the instants after those already known and before {@code until}. */
  public void extend(long until, double value) {
    if (until <= end) {
      return;
    }
    int last = runs.size() - 1;
    if (last >= 0 && runs.get(last).to() == end && runs.get(last).value() == value) {
      runs.set(last, new SampleRun(runs.get(last).from(), until, value));
    } else {
      runs.add(new SampleRun(end, until, value));
    }
    first = first < 0 ? end : first;
    count += until - end;
    end = until;
  }

  /** Adds the sample of the next instant; null if it never arrived. */
  public void add(@Nullable Double sample) {
    if (sample == null) {
      end++;
    } else {
      extend(end + 1, sample);
    }
  }

  /** Lets go of values older than the newest {@code kept} instants. They still count as samples. */
  public void keep(long kept) {
    int stale = runAfter(end - kept);
    if (stale > runs.size() / 2) {
      runs.subList(0, stale).clear();
    }
  }

  /** How many runs it holds in memory. */
  public int size() {
    return runs.size();
  }

  long count() {
    return count;
  }

  /** The number of the oldest sample; negative if there is none. */
  long first() {
    return first;
  }

  /** The newest sample, or 0. */
  double last() {
    return runs.isEmpty() ? 0 : runs.get(runs.size() - 1).value();
  }

  /** The number from which the newest {@code wanted} samples lie. */
  long startOfNewest(long wanted) {
    long missing = wanted;
    for (int i = runs.size() - 1; i >= 0; i--) {
      SampleRun run = runs.get(i);
      if (run.to() - run.from() >= missing) {
        return run.to() - missing;
      }
      missing -= run.to() - run.from();
    }
    return 0;
  }

  /** How many samples are numbered from {@code from} up to, but not including, {@code to}. */
  long present(long from, long to) {
    long present = 0;
    for (int i = runAfter(from); i < runs.size() && runs.get(i).from() < to; i++) {
      present += overlap(runs.get(i), from, to);
    }
    return present;
  }

  /** Those samples, oldest first. */
  double[] between(long from, long to) {
    long present = present(from, to);
    Interpreter.limit(present);
    double[] samples = new double[(int) present];
    for (int i = runAfter(from), filled = 0; filled < samples.length; i++) {
      int length = (int) overlap(runs.get(i), from, to);
      Arrays.fill(samples, filled, filled + length, runs.get(i).value());
      filled += length;
    }
    return samples;
  }

  private static long overlap(SampleRun run, long from, long to) {
    return Math.min(run.to(), to) - Math.max(run.from(), from);
  }

  /** The first run that holds this number or a later one. */
  private int runAfter(long number) {
    int low = 0;
    for (int high = runs.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (runs.get(middle).to() > number) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
