package io.github.xpusim.internal.formats.results;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Figures as they stand in the CSV files: plain digits, the same in every locale. */
public final class Numbers {
  private static final int PLACES = 6;

  private Numbers() {}

  /** To six places, without trailing zeros; empty if it is not a number. */
  public static String of(double value) {
    if (!Double.isFinite(value)) {
      return "";
    }
    return BigDecimal.valueOf(value)
        .setScale(PLACES, RoundingMode.HALF_EVEN)
        .stripTrailingZeros()
        .toPlainString();
  }
}
