package io.github.xpusim.internal.core.metrics;

import java.util.Arrays;

/** A job's time in the queue, by cause. */
public final class Waits {
  public static final Waits NONE = new Waits(new long[Cause.COUNT]);

  private final long[] millis;

  /** Takes over the array, which is indexed by {@link Cause#ordinal}. */
  public Waits(long[] millis) {
    this.millis = millis;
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
    long total = 0;
    for (long part : millis) {
      total += part;
    }
    return total;
  }
}
