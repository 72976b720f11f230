package io.github.xpusim.model;

/** Parts of one card, in millionths, so that sums are exact. */
public final class Shares {
  public static final int WHOLE = 1_000_000;
  public static final int PERCENT = WHOLE / 100;

  private Shares() {}

  /** {@code part} as a share of {@code whole}, to the nearest millionth. */
  public static int of(long part, long whole) {
    return (int) Math.min(Integer.MAX_VALUE, Math.round((double) part / whole * WHOLE));
  }

  /** The least whole percentage that covers the share. */
  public static int percentUp(int share) {
    return (share + PERCENT - 1) / PERCENT;
  }
}
