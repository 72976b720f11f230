package io.github.xpusim.internal.core.text;

import java.util.Locale;

/** Nouns that agree with a number. Only for those whose plural adds an s. */
public final class Plurals {
  private Plurals() {}

  /** Such as "1 job" or "7,255 jobs". */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s", number, noun(number, noun));
  }

  /** The noun alone: "job" or "jobs". */
  public static String noun(long number, String noun) {
    return number == 1 ? noun : noun + "s";
  }
}
