package io.github.xpusim.internal.formats.generate;

import io.github.xpusim.spi.Tree;
import java.util.Locale;

/** Stops a slip in a setting from filling the disk with jobs. */
public final class JobLimit {
  private static final long MOST = 50_000_000;

  private JobLimit() {}

  /** Refuses a setting that would make this many jobs, if that is too many. */
  public static void check(double jobs, Tree setting) {
    if (jobs > MOST) {
      throw setting.error(
          String.format(
              Locale.ROOT,
              "it would make about %,.0f jobs, and the limit is %,d; check its numbers and units",
              jobs,
              MOST));
    }
  }
}
