package io.github.xpusim.internal.core.index;

import io.github.xpusim.spi.Offer;
import java.util.Arrays;

/**
 * The most that a node offers, or that any of a set of nodes does. For each tenth of a card's cores
 * it keeps the most memory on a card with that many free, since a maximum of each alone would let
 * through nodes that have the memory on one card and the cores on another.
 *
 * <p>Of one node it also knows each card, and so is exact. An index keeps many capacities side by
 * side in one array, {@link #SIZE} numbers each.
 */
public final class FreeCapacity implements Offer {
  static final int ALL_CORES = 100;

  private static final int CPU = 0;
  private static final int RAM = 1;
  private static final int WHOLE_CARDS = 2;
  private static final int CORES = 3;
  private static final int MEMORY = 4;

  public static final int SIZE = MEMORY + ALL_CORES / 10 + 1;

  private final int[] most = new int[SIZE];

  /** The memory and the cores of each card that was offered, in turn. */
  private int[] cards = new int[16];

  private int end;

  /** Starts afresh with a host that has this much free, and no cards. */
  public void reset(long cpuMilli, long ramBytes) {
    most[CPU] = clamp(cpuMilli);
    most[RAM] = clamp(ramBytes >> 20);
    most[WHOLE_CARDS] = 0;
    most[CORES] = 0;
    end = 0;
    Arrays.fill(most, MEMORY, SIZE, -1);
  }

  /** Starts afresh with a host that takes nothing. */
  public void close() {
    reset(-1, 0);
  }

  @Override
  public void card(int memory, int cores, boolean whole) {
    int capped = Math.max(0, Math.min(cores, ALL_CORES));
    if (end == cards.length) {
      cards = Arrays.copyOf(cards, 2 * end);
    }
    cards[end++] = memory;
    cards[end++] = capped;
    most[CORES] = Math.max(most[CORES], capped);
    most[WHOLE_CARDS] += whole ? 1 : 0;
    for (int at = MEMORY + capped / 10; at >= MEMORY && most[at] < memory; at--) {
      most[at] = memory;
    }
  }

  /** Takes the cards of another in place of its own. */
  public void setCards(FreeCapacity other) {
    System.arraycopy(other.most, WHOLE_CARDS, most, WHOLE_CARDS, SIZE - WHOLE_CARDS);
    if (cards.length < other.end) {
      cards = new int[other.cards.length];
    }
    System.arraycopy(other.cards, 0, cards, 0, other.end);
    end = other.end;
  }

  public boolean covers(MinimumRequest minimum) {
    return covers(
        minimum.cpuMilli(),
        minimum.ramMib(),
        minimum.wholeCards(),
        minimum.cores(),
        minimum.memory());
  }

  /** Takes the components of a {@link MinimumRequest}. */
  boolean covers(int cpuMilli, int ramMib, int wholeCards, int cores, int memory) {
    if (most[MEMORY + cores / 10] < memory
        || most[WHOLE_CARDS] < wholeCards
        || most[CPU] < cpuMilli
        || most[RAM] < ramMib) {
      return false;
    }
    for (int at = 0; at < end; at += 2) {
      if (cards[at] >= memory && cards[at + 1] >= cores) {
        return true;
      }
    }
    return memory < 0 && most[CORES] >= cores;
  }

  public static boolean covers(int[] capacities, int at, MinimumRequest minimum) {
    return capacities[at + MEMORY + minimum.cores() / 10] >= minimum.memory()
        && capacities[at + WHOLE_CARDS] >= minimum.wholeCards()
        && capacities[at + CORES] >= minimum.cores()
        && capacities[at + CPU] >= minimum.cpuMilli()
        && capacities[at + RAM] >= minimum.ramMib();
  }

  boolean isEqualTo(int[] capacity) {
    return Arrays.equals(most, capacity);
  }

  public void copyTo(int[] capacities, int at) {
    System.arraycopy(most, 0, capacities, at, SIZE);
  }

  /** Sets one capacity to the maximum of three in each dimension, and says whether it changed. */
  static boolean makeMostOf(int[] capacities, int at, int a, int b, int c) {
    int difference = 0;
    for (int i = 0; i < SIZE; i++) {
      int value = Math.max(capacities[a + i], Math.max(capacities[b + i], capacities[c + i]));
      difference |= value ^ capacities[at + i];
      capacities[at + i] = value;
    }
    return difference != 0;
  }

  static int clamp(long amount) {
    return (int) Math.min(amount, Integer.MAX_VALUE);
  }
}
