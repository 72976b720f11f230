package io.github.xpusim.internal.core.index;

import io.github.xpusim.spi.Offer;
import java.util.Arrays;

/**
 * The most that a node offers, or that any of a set of nodes does. For each tenth of a card's cores
 * it keeps the most memory on a card with that many free, since a maximum of each alone would let
 * through nodes that have the memory on one card and the cores on another.
 */
public final class Room implements Offer {
  static final int ALL_CORES = 100;

  private static final int CPU = 0;
  private static final int RAM = 1;
  private static final int WHOLE_CARDS = 2;
  private static final int CORES = 3;
  private static final int MEMORY = 4;
  private static final int SIZE = MEMORY + ALL_CORES / 10 + 1;

  private final int[] most = new int[SIZE];

  /** Starts afresh with a host that has this much free, and no cards. */
  public void reset(long cpuMilli, long ramBytes) {
    most[CPU] = clamp(cpuMilli);
    most[RAM] = clamp(ramBytes >> 20);
    most[WHOLE_CARDS] = 0;
    most[CORES] = 0;
    Arrays.fill(most, MEMORY, SIZE, -1);
  }

  /** Starts afresh with a host that takes nothing. */
  public void close() {
    reset(-1, 0);
  }

  @Override
  public void card(int memory, int cores, boolean whole) {
    int capped = Math.max(0, Math.min(cores, ALL_CORES));
    most[CORES] = Math.max(most[CORES], capped);
    most[WHOLE_CARDS] += whole ? 1 : 0;
    for (int at = MEMORY + capped / 10; at >= MEMORY && most[at] < memory; at--) {
      most[at] = memory;
    }
  }

  boolean covers(Want want) {
    return most[MEMORY + want.cores() / 10] >= want.memory()
        && most[WHOLE_CARDS] >= want.wholeCards()
        && most[CORES] >= want.cores()
        && most[CPU] >= want.cpuMilli()
        && most[RAM] >= want.ramMib();
  }

  /** Becomes the most of the three in each dimension, and says whether that was a change. */
  boolean becomeMostOf(Room a, Room b, Room c) {
    int difference = 0;
    for (int i = 0; i < SIZE; i++) {
      int value = Math.max(a.most[i], Math.max(b.most[i], c.most[i]));
      difference |= value ^ most[i];
      most[i] = value;
    }
    return difference != 0;
  }

  static int clamp(long amount) {
    return (int) Math.min(amount, Integer.MAX_VALUE);
  }
}
