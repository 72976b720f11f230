package io.github.xpusim.internal.core.index;

import io.github.xpusim.internal.core.index.PendingIndex.PendingEntry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The few entries of one leaf of a {@link PendingIndex}, in order. Their amounts and keys lie side
 * by side, so that a scan fetches no entry that it passes over.
 */
final class PendingBucket<T> {
  static final int CAPACITY = 32;

  private static final int CPU = 0;
  private static final int RAM = 1;
  private static final int WHOLE_CARDS = 2;
  private static final int CORES = 3;
  private static final int MEMORY = 4;
  private static final int WIDTH = MinimumRequest.DIMENSIONS;

  private final Comparator<PendingEntry<T>> order;
  private final List<PendingEntry<T>> entries = new ArrayList<>();
  private long[] keys = new long[0];
  private int[] amounts = new int[0];

  /** Takes an order along which the entries' keys never fall. */
  PendingBucket(Comparator<PendingEntry<T>> order) {
    this.order = order;
  }

  List<PendingEntry<T>> entries() {
    return entries;
  }

  boolean isFull() {
    return entries.size() == CAPACITY;
  }

  @Nullable PendingEntry<T> first() {
    return entries.isEmpty() ? null : entries.get(0);
  }

  void add(PendingEntry<T> entry) {
    if (keys.length == 0) {
      keys = new long[CAPACITY];
      amounts = new int[CAPACITY * WIDTH];
    }
    int slot = entries.size();
    while (slot > 0 && comesAfter(slot - 1, entry)) {
      slot--;
    }
    move(slot, slot + 1);
    entries.add(slot, entry);
    keys[slot] = entry.key;
    amounts[slot * WIDTH + CPU] = entry.minimum.cpuMilli();
    amounts[slot * WIDTH + RAM] = entry.minimum.ramMib();
    amounts[slot * WIDTH + WHOLE_CARDS] = entry.minimum.wholeCards();
    amounts[slot * WIDTH + CORES] = entry.minimum.cores();
    amounts[slot * WIDTH + MEMORY] = entry.minimum.memory();
  }

  void remove(PendingEntry<T> entry) {
    int slot = entries.indexOf(entry);
    move(slot + 1, slot);
    entries.remove(slot);
  }

  /** Moves the keys and amounts from this slot to the end. */
  private void move(int from, int to) {
    int count = entries.size() - from;
    System.arraycopy(keys, from, keys, to, count);
    System.arraycopy(amounts, from * WIDTH, amounts, to * WIDTH, count * WIDTH);
  }

  private boolean comesAfter(int slot, PendingEntry<T> entry) {
    return keys[slot] != entry.key
        ? keys[slot] > entry.key
        : order.compare(entries.get(slot), entry) > 0;
  }

  /** The earliest covered entry that passes the test, unless the known one comes first. */
  @Nullable PendingEntry<T> earliest(
      FreeCapacity free, Predicate<PendingEntry<T>> test, @Nullable PendingEntry<T> known) {
    for (int slot = 0;
        slot < entries.size() && (known == null || !comesAfter(slot, known));
        slot++) {
      if (isCovered(slot, free) && test.test(entries.get(slot))) {
        return entries.get(slot);
      }
    }
    return known;
  }

  void collect(FreeCapacity free, List<T> found) {
    for (int slot = 0; slot < entries.size(); slot++) {
      if (isCovered(slot, free)) {
        found.add(entries.get(slot).item);
      }
    }
  }

  private boolean isCovered(int slot, FreeCapacity free) {
    int at = slot * WIDTH;
    return free.covers(
        amounts[at + CPU],
        amounts[at + RAM],
        amounts[at + WHOLE_CARDS],
        amounts[at + CORES],
        amounts[at + MEMORY]);
  }

  /** The least of its requests in each dimension. */
  MinimumRequest least() {
    return entries.isEmpty()
        ? MinimumRequest.MOST
        : new MinimumRequest(
            least(CPU), least(RAM), least(WHOLE_CARDS), least(CORES), least(MEMORY));
  }

  private int least(int dimension) {
    int least = amounts[dimension];
    for (int slot = 1; slot < entries.size(); slot++) {
      least = Math.min(least, amounts[slot * WIDTH + dimension]);
    }
    return least;
  }
}
