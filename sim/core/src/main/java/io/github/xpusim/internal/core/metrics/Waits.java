package io.github.xpusim.internal.core.metrics;

import java.util.Arrays;

/** A job's time in the queue, by cause. */
public final class Waits {
  public static final Waits NONE = new Waits(new long[Cause.COUNT]);

  private final long[] millis;
  private final long total;

  /** Takes over the array, which is indexed by {@link Cause#ordinal}. */
  public Waits(long[] millis) {
    this.millis = millis;
    long sum = 0;
    for (long part : millis) {
      sum += part;
    }
    this.total = sum;
  }

  @SuppressWarnings("EnumOrdinal") // An array, as there is one of these for every job that waits.
  public long of(Cause cause) {
    return millis[cause.ordinal()];
  }

  public Waits plus(Waits more) {
    if (this == NONE) {
      return more;
    }
    long[] sums = millis.clone();
    Arrays.setAll(sums, i -> millis[i] + more.millis[i]);
    return new Waits(sums);
  }

  public long total() {
    return total;
  }
}
