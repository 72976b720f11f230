package io.github.xpusim.internal.core.metrics;

import java.util.Arrays;

/** A job's time in the queue, by cause. */
public final class WaitsByCause {
  public static final WaitsByCause NONE = new WaitsByCause(new long[WaitCause.COUNT]);

  private final long[] millis;
  private final long total;

  /** Takes over the array, which is indexed by {@link WaitCause#ordinal}. */
  public WaitsByCause(long[] millis) {
    this.millis = millis;
    long sum = 0;
    for (long part : millis) {
      sum += part;
    }
    this.total = sum;
  }

  @SuppressWarnings("EnumOrdinal") // An array, as there is one of these for every job that waits.
  public long of(WaitCause cause) {
    return millis[cause.ordinal()];
  }

  public WaitsByCause plus(WaitsByCause more) {
    if (this == NONE) {
      return more;
    }
    long[] sums = Arrays.copyOf(millis, millis.length);
    Arrays.setAll(sums, i -> millis[i] + more.millis[i]);
    return new WaitsByCause(sums);
  }

  public long total() {
    return total;
  }
}
