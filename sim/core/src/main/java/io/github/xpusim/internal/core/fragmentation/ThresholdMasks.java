package io.github.xpusim.internal.core.fragmentation;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * For one resource, the requests that any amount of it satisfies, as bits, 64 requests to a word.
 */
final class ThresholdMasks {
  private static final int RANGES_PER_LEVEL = 8;

  private final long[] amounts;

  /** For each of some even ranges of amounts, the level below it. A search starts there. */
  private final int[] levelBefore;

  private final int rangeBits;
  private final int words;

  /** The words of each level in turn. */
  private final long[] satisfied;

  ThresholdMasks(List<PopularRequest> shapes, ToLongFunction<PopularRequest> need) {
    long[] needs = shapes.stream().mapToLong(need).toArray();
    amounts = Arrays.stream(needs).distinct().sorted().toArray();
    long most = amounts[amounts.length - 1];
    rangeBits =
        Long.SIZE - Long.numberOfLeadingZeros(most / (RANGES_PER_LEVEL * (long) amounts.length));
    levelBefore = new int[(int) (most >> rangeBits) + 1];
    for (int range = 0, level = 0; range < levelBefore.length; range++) {
      while (amounts[level] >> rangeBits < range) {
        level++;
      }
      levelBefore[range] = level;
    }
    words = (needs.length + Long.SIZE - 1) / Long.SIZE;
    satisfied = new long[(amounts.length + 1) * words];
    for (int shape = 0; shape < needs.length; shape++) {
      for (int level = level(needs[shape]); level <= amounts.length; level++) {
        satisfied[level * words + shape / Long.SIZE] |= 1L << (shape % Long.SIZE);
      }
    }
  }

  /** How many of the distinct needs this amount meets. */
  int level(long amount) {
    if (amount >= amounts[amounts.length - 1]) {
      return amounts.length;
    }
    int level = amount < 0 ? 0 : levelBefore[(int) (amount >> rangeBits)];
    while (amounts[level] <= amount) {
      level++;
    }
    return level;
  }

  long satisfied(int level, int word) {
    return satisfied[level * words + word];
  }
}
