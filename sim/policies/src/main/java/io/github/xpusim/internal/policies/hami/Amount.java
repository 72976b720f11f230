package io.github.xpusim.internal.policies.hami;

import org.jspecify.annotations.Nullable;

/**
 * What a container asks of each of its cards, as HAMi holds it after admission.
 *
 * @param memory in MiB; 0 if {@code percent} applies, and negative if it overflowed
 * @param percent of the card's scaled memory, or {@link #UNSET}
 * @param template the Ascend template that it stands for, if any
 */
public record Amount(int memory, int percent, int cores, @Nullable Partition template) {
  /** Production quirk: this means "no percentage" even when the user wrote it. */
  public static final int UNSET = 101;

  static final Amount NOTHING = new Amount(0, UNSET, 0, null);

  /** So much memory, or for 0 all of the card's. */
  public static Amount of(int memory, int cores) {
    return new Amount(memory, memory == 0 ? 100 : 0, cores, null);
  }

  int neededOn(Card card) {
    if (memory != 0 || percent == UNSET) {
      return Math.max(0, memory);
    }
    return (int) Math.min(Integer.MAX_VALUE, (long) card.memory() * percent / 100);
  }

  int chargedCores() {
    return Math.min(cores, 100);
  }
}
