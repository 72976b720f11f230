package io.github.xpusim.internal.core.index;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Waiting requests in a k-d tree over their {@link MinimumRequest}s. Each subtree carries its least
 * request and its earliest item, so a changed node finds the earliest item that it has room for
 * without a scan.
 *
 * <p>A removed entry stays in the tree until most are removed ones. A subtree that is out
 * of balance is built again.
 */
public final class PendingIndex<T> {
  private static final int NO_DIMENSION = -1;
  private static final int SLACK = 16;

  /** An item's place in the tree. */
  public static final class PendingEntry<T> {
    private final MinimumRequest minimum;
    private final long serial;
    private @Nullable T item;
    private long key;
    private int dimension = NO_DIMENSION;
    private int size = 1;

    // Of its subtree. Its least request lies here, as one object more would double a search's time.
private int cpuMilli;
private int ramMib;
private int wholeCards;
private int cores;
private int memory;
    private @Nullable T earliest;
    private long earliestKey;

    private @Nullable PendingEntry<T> parent;
    private @Nullable PendingEntry<T> low;
    private @Nullable PendingEntry<T> high;

    private PendingEntry(MinimumRequest minimum, long serial) {
      this.minimum = minimum;
      this.serial = serial;
    }

    private boolean anyIsCoveredBy(FreeCapacity free) {
  return earliest != null && free.covers(cpuMilli, ramMib, wholeCards, cores, memory);
}

/** Makes its least request that of its own item, or else more than any. */
private void reset() {
  MinimumRequest own = item == null ? MinimumRequest.MOST : minimum;
  cpuMilli = own.cpuMilli(); ramMib = own.ramMib(); wholeCards = own.wholeCards(); cores = own.cores(); memory = own.memory();
}

private void lowerTo(PendingEntry<T> child) {
  cpuMilli = Math.min(cpuMilli, child.cpuMilli);
  ramMib = Math.min(ramMib, child.ramMib);
  wholeCards = Math.min(wholeCards, child.wholeCards);
  cores = Math.min(cores, child.cores);
  memory = Math.min(memory, child.memory);
}

private MinimumRequest least() { return new MinimumRequest(cpuMilli, ramMib, wholeCards, cores, memory); }

private int compare(PendingEntry<T> other, int by) {
      int order = Integer.compare(minimum.get(by), other.minimum.get(by));
      return order != 0 ? order : Long.compare(serial, other.serial);
    }
  }

  private final Comparator<? super T> order;
  private final ToLongFunction<T> keyOf;
  private @Nullable PendingEntry<T> root;
  private int live;
  private long serials;

  /**
   * An empty tree of items in this order.
   *
   * @param keyOf never falls along the order. Items whose keys differ are compared without being
   *     fetched from memory, which is most of a search's time.
   */
  public PendingIndex(Comparator<? super T> order, ToLongFunction<T> keyOf) {
    this.order = order;
    this.keyOf = keyOf;
  }

  /** A tree that is only asked to {@link #collect}. */
  public static <T> PendingIndex<T> unordered() {
    return new PendingIndex<>(Comparator.comparingInt(unused -> 0), unused -> 0);
  }

  public boolean isEmpty() {
    return live == 0;
  }

  public PendingEntry<T> add(MinimumRequest minimum, T item) {
    PendingEntry<T> entry = new PendingEntry<>(minimum, serials++);
    entry.item = item;
    entry.key = keyOf.applyAsLong(item);
    live++;
    PendingEntry<T> parent = null;
    boolean low = false;
    int depth = 0;
    for (PendingEntry<T> at = root; at != null; at = low ? at.low : at.high) {
      if (at.dimension == NO_DIMENSION) {
        at.dimension = dimensionOf(List.of(at, entry), parent);
      }
      at.size++;
      low = entry.compare(at, at.dimension) < 0;
      parent = at;
      depth++;
    }
    attach(parent, low, entry);
    sumUpFrom(entry);
    if (depth > 2 * (Integer.SIZE - Integer.numberOfLeadingZeros(requireNonNull(root).size))) {
      rebuild(unbalancedAbove(entry));
    }
    return entry;
  }

  /** Puts another item with the same request in an entry's place. */
  public void replace(PendingEntry<T> entry, T item) {
    entry.item = item;
    entry.key = keyOf.applyAsLong(item);
    sumUpFrom(entry);
  }

  public void remove(PendingEntry<T> entry) {
    entry.item = null;
    live--;
    sumUpFrom(entry);
    if (root != null && root.size > 2 * live + SLACK) {
      rebuild(root);
    }
  }

  /** The earliest item whose request the capacity covers and that passes the test. */
  public @Nullable T earliest(FreeCapacity free, Predicate<T> test) {
    // The test is slow and usually passes, so at first only the earliest item gets it.
    PendingEntry<T> found = earliest(root, free, item -> true, null);
    T covered = found == null ? null : found.item;
    if (covered == null || test.test(covered)) {
      return covered;
    }
    found = earliest(root, free, item -> item != covered && test.test(item), null);
    return found == null ? null : found.item;
  }

  private @Nullable PendingEntry<T> earliest(
      @Nullable PendingEntry<T> at,
      FreeCapacity free,
      Predicate<T> test,
      @Nullable PendingEntry<T> known) {
    if (at == null || !precedes(at.earliest, at.earliestKey, known) || !at.anyIsCoveredBy(free)) {
      return known;
    }
    PendingEntry<T> best = known;
    if (at.item != null
        && precedes(at.item, at.key, best)
        && free.covers(at.minimum)
        && test.test(at.item)) {
      if (at.item == at.earliest) {
        return at;
      }
      best = at;
    }
    boolean lowFirst = at.high == null || (at.low != null && leads(at.low, at.high));
    best = earliest(lowFirst ? at.low : at.high, free, test, best);
    return earliest(lowFirst ? at.high : at.low, free, test, best);
  }

  /** Adds every item whose request the capacity covers to the list. */
  public void collect(FreeCapacity free, List<T> found) {
    collect(root, free, found);
  }

  private void collect(@Nullable PendingEntry<T> at, FreeCapacity free, List<T> found) {
    if (at != null && at.anyIsCoveredBy(free)) {
      if (at.item != null && free.covers(at.minimum)) {
        found.add(at.item);
      }
      collect(at.low, free, found);
      collect(at.high, free, found);
    }
  }

  /** Whether an item comes before an entry's own. */
  private boolean precedes(@Nullable T item, long key, @Nullable PendingEntry<T> other) {
    return other == null || precedes(item, key, other.item, other.key);
  }

  /** Whether one subtree has an earlier item than another. */
  private boolean leads(PendingEntry<T> one, PendingEntry<T> other) {
    return precedes(one.earliest, one.earliestKey, other.earliest, other.earliestKey);
  }

  private boolean precedes(@Nullable T item, long key, @Nullable T other, long otherKey) {
    return item != null
        && (other == null || (key != otherKey ? key < otherKey : order.compare(item, other) < 0));
  }

  private void sumUpFrom(PendingEntry<T> start) {
    PendingEntry<T> at = start;
    while (at != null && sumUp(at)) {
      at = at.parent;
    }
  }

  private boolean sumUp(PendingEntry<T> entry) {
    MinimumRequest leastBefore = entry.least();
    T earliestBefore = entry.earliest;
    entry.reset();
    entry.earliest = entry.item;
    entry.earliestKey = entry.key;
    include(entry, entry.low);
    include(entry, entry.high);
    return entry.earliest != earliestBefore || !leastBefore.atMost(entry.least()) || !entry.least().atMost(leastBefore);
  }

  private void include(PendingEntry<T> entry, @Nullable PendingEntry<T> child) {
    if (child != null && child.earliest != null) { entry.lowerTo(child);
      if (leads(child, entry)) {
        entry.earliest = child.earliest;
        entry.earliestKey = child.earliestKey;
      }
    }
  }

  /** The lowest ancestor that is too deep for its size. */
  private PendingEntry<T> unbalancedAbove(PendingEntry<T> leaf) {
    PendingEntry<T> at = leaf;
    for (int height = 0; at.parent != null && Math.pow(2, height / 2.0) <= at.size; height++) {
      at = at.parent;
    }
    return at;
  }

  private void rebuild(PendingEntry<T> top) {
    PendingEntry<T> parent = top.parent;
    boolean low = parent != null && parent.low == top;
    List<PendingEntry<T>> entries = new ArrayList<>();
    gather(top, entries);
    int dropped = top.size - entries.size();
    attach(parent, low, build(entries, parent));
    for (PendingEntry<T> at = parent; at != null; at = at.parent) {
      at.size -= dropped;
    }
  }

  private void gather(@Nullable PendingEntry<T> at, List<PendingEntry<T>> entries) {
    if (at != null) {
      gather(at.low, entries);
      if (at.item != null) {
        entries.add(at);
      }
      gather(at.high, entries);
    }
  }

  private @Nullable PendingEntry<T> build(
      List<PendingEntry<T>> entries, @Nullable PendingEntry<T> parent) {
    if (entries.isEmpty()) {
      return null;
    }
    int dimension = dimensionOf(entries, parent);
    entries.sort((a, b) -> a.compare(b, dimension));
    int middle = entries.size() / 2;
    PendingEntry<T> top = entries.get(middle);
    top.dimension = entries.size() == 1 ? NO_DIMENSION : dimension;
    top.size = entries.size();
    attach(top, true, build(entries.subList(0, middle), top));
    attach(top, false, build(entries.subList(middle + 1, entries.size()), top));
    sumUp(top);
    return top;
  }

  /** The next dimension after the parent's in which the entries differ. */
  private int dimensionOf(List<PendingEntry<T>> entries, @Nullable PendingEntry<T> parent) {
    for (int step = 1; step <= MinimumRequest.DIMENSIONS; step++) {
      int dimension =
          ((parent == null ? NO_DIMENSION : parent.dimension) + step) % MinimumRequest.DIMENSIONS;
      for (PendingEntry<T> entry : entries) {
        if (entry.minimum.get(dimension) != entries.get(0).minimum.get(dimension)) {
          return dimension;
        }
      }
    }
    return 0;
  }

  private void attach(
      @Nullable PendingEntry<T> parent, boolean low, @Nullable PendingEntry<T> child) {
    if (child != null) {
      child.parent = parent;
    }
    if (parent == null) {
      root = child;
    } else if (low) {
      parent.low = child;
    } else {
      parent.high = child;
    }
  }
}
