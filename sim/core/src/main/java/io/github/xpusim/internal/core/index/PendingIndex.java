package io.github.xpusim.internal.core.index;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Waiting requests in a k-d tree over their {@link MinimumRequest}s. Each region of it carries its
 * least request and its earliest item, so a changed node finds the earliest item that it has room
 * for without a scan. The entries lie in the leaves, in a {@link PendingBucket} each.
 *
 * <p>A region that is out of balance is built again, and so is a tree that is mostly empty.
 */
public final class PendingIndex<T> {
  private static final int NO_DIMENSION = -1;
  private static final int SLACK = 4;

  /** An item's place in the tree. */
  public static final class PendingEntry<T> {
    final MinimumRequest minimum;
    T item;
    long key;
    private @Nullable Region<T> leaf;

    private PendingEntry(MinimumRequest minimum, T item, long key) {
      this.minimum = minimum;
      this.item = item;
      this.key = key;
    }
  }

  /** A leaf, which has a bucket, or else two regions that are parted in one dimension. */
  private static final class Region<T> {
    private @Nullable Region<T> parent;
    private @Nullable PendingBucket<T> bucket;
    private @Nullable Region<T> low;
    private @Nullable Region<T> high;
    private int dimension = NO_DIMENSION;
    private int highFrom;
    private int leaves = 1;
    private MinimumRequest least = MinimumRequest.MOST;
    private @Nullable T earliest;
    private long earliestKey;

    private Region<T> low() {
      return requireNonNull(low);
    }

    private Region<T> high() {
      return requireNonNull(high);
    }
  }

  private final Comparator<? super T> order;
  private final ToLongFunction<T> keyOf;
  private final Comparator<PendingEntry<T>> entryOrder;
  private final Region<T> root = new Region<>();
  private int live;

  /**
   * An empty tree of items in this order.
   *
   * @param keyOf never falls along the order. Items whose keys differ are compared without being
   *     fetched from memory, which is most of a search's time.
   */
  public PendingIndex(Comparator<? super T> order, ToLongFunction<T> keyOf) {
    this.order = order;
    this.keyOf = keyOf;
    this.entryOrder =
        (a, b) -> a.key != b.key ? Long.compare(a.key, b.key) : order.compare(a.item, b.item);
    root.bucket = new PendingBucket<>(entryOrder);
  }

  /** A tree that is only asked to {@link #collect}. */
  public static <T> PendingIndex<T> unordered() {
    return new PendingIndex<>(Comparator.comparingInt(unused -> 0), unused -> 0);
  }

  public boolean isEmpty() {
    return live == 0;
  }

  public PendingEntry<T> add(MinimumRequest minimum, T item) {
    PendingEntry<T> entry = new PendingEntry<>(minimum, item, keyOf.applyAsLong(item));
    live++;
    Region<T> leaf = root;
    while (leaf.bucket == null) {
      leaf = minimum.get(leaf.dimension) < leaf.highFrom ? leaf.low() : leaf.high();
    }
    entry.leaf = leaf;
    leaf.bucket.add(entry);
    if (leaf.bucket.isFull()) {
      rebuild(toSplit(leaf));
    } else {
      sumUpFrom(leaf);
    }
    return entry;
  }

  /** Puts another item with the same request in an entry's place. */
  public void replace(PendingEntry<T> entry, T item) {
    Region<T> leaf = requireNonNull(entry.leaf);
    PendingBucket<T> bucket = requireNonNull(leaf.bucket);
    bucket.remove(entry);
    entry.item = item;
    entry.key = keyOf.applyAsLong(item);
    bucket.add(entry);
    sumUpFrom(leaf);
  }

  public void remove(PendingEntry<T> entry) {
    Region<T> leaf = requireNonNull(entry.leaf);
    requireNonNull(leaf.bucket).remove(entry);
    live--;
    sumUpFrom(leaf);
    if (root.leaves > live / 2 + SLACK) {
      rebuild(root);
    }
  }

  /** The earliest item whose request the capacity covers and that passes the test. */
  public @Nullable T earliest(FreeCapacity free, Predicate<T> test) {
    // The test is slow and usually passes, so at first only the earliest item gets it.
    PendingEntry<T> found = earliest(root, free, entry -> true, null);
    if (found == null || test.test(found.item)) {
      return found == null ? null : found.item;
    }
    PendingEntry<T> next =
        earliest(root, free, entry -> entry != found && test.test(entry.item), null);
    return next == null ? null : next.item;
  }

  private @Nullable PendingEntry<T> earliest(
      Region<T> at,
      FreeCapacity free,
      Predicate<PendingEntry<T>> test,
      @Nullable PendingEntry<T> known) {
    if (at.earliest == null
        || (known != null && !precedes(at.earliest, at.earliestKey, known.item, known.key))
        || !free.covers(at.least)) {
      return known;
    }
    if (at.bucket != null) {
      return at.bucket.earliest(free, test, known);
    }
    Region<T> first = earlierHalf(at);
    return earliest(
        first == at.low ? at.high() : at.low(), free, test, earliest(first, free, test, known));
  }

  /** Adds every item whose request the capacity covers to the list. */
  public void collect(FreeCapacity free, List<T> found) {
    collect(root, free, found);
  }

  private void collect(Region<T> at, FreeCapacity free, List<T> found) {
    if (at.earliest == null || !free.covers(at.least)) {
      return;
    }
    if (at.bucket != null) {
      at.bucket.collect(free, found);
    } else {
      collect(at.low(), free, found);
      collect(at.high(), free, found);
    }
  }

  private Region<T> earlierHalf(Region<T> at) {
    Region<T> low = at.low();
    Region<T> high = at.high();
    return precedes(low.earliest, low.earliestKey, high.earliest, high.earliestKey) ? low : high;
  }

  private boolean precedes(@Nullable T item, long key, @Nullable T other, long otherKey) {
    return item != null
        && (other == null || (key != otherKey ? key < otherKey : order.compare(item, other) < 0));
  }

  private void sumUpFrom(Region<T> start) {
    Region<T> at = start;
    while (at != null && sumUp(at)) {
      at = at.parent;
    }
  }

  /** Says whether the region's least request or earliest item has changed. */
  private boolean sumUp(Region<T> at) {
    T earliestBefore = at.earliest;
    long keyBefore = at.earliestKey;
    MinimumRequest least;
    if (at.bucket != null) {
      PendingEntry<T> first = at.bucket.first();
      at.earliest = first == null ? null : first.item;
      at.earliestKey = first == null ? 0 : first.key;
      least = at.bucket.least();
    } else {
      Region<T> first = earlierHalf(at);
      at.earliest = first.earliest;
      at.earliestKey = first.earliestKey;
      least = at.low().least.min(at.high().least);
    }
    if (least.atMost(at.least) && at.least.atMost(least)) {
      return at.earliest != earliestBefore || at.earliestKey != keyBefore;
    }
    at.least = least;
    return true;
  }

  /** The leaf or, if it lies too deep, the lowest region above it that is too deep for its size. */
  private Region<T> toSplit(Region<T> leaf) {
    int height = 0;
    Region<T> lopsided = null;
    for (Region<T> at = leaf.parent; at != null; at = at.parent) {
      height++;
      lopsided = lopsided == null && isTooDeep(height, at) ? at : lopsided;
    }
    return lopsided != null && isTooDeep(height, root) ? lopsided : leaf;
  }

  private static boolean isTooDeep(int height, Region<?> region) {
    return height > 2 * (Integer.SIZE - Integer.numberOfLeadingZeros(region.leaves));
  }

  private void rebuild(Region<T> top) {
    List<PendingEntry<T>> entries = new ArrayList<>();
    gather(top, entries);
    int leavesBefore = top.leaves;
    build(top, entries);
    for (Region<T> at = top.parent; at != null; at = at.parent) {
      at.leaves += top.leaves - leavesBefore;
      sumUp(at);
    }
  }

  private void gather(Region<T> at, List<PendingEntry<T>> entries) {
    if (at.bucket != null) {
      entries.addAll(at.bucket.entries());
    } else {
      gather(at.low(), entries);
      gather(at.high(), entries);
    }
  }

  private void build(Region<T> at, List<PendingEntry<T>> entries) {
    if (entries.size() <= PendingBucket.CAPACITY / 2) {
      at.low = null;
      at.high = null;
      at.leaves = 1;
      at.bucket = new PendingBucket<>(entryOrder);
      for (PendingEntry<T> entry : entries) {
        entry.leaf = at;
        at.bucket.add(entry);
      }
    } else {
      int dimension = dimensionOf(entries, at.parent);
      entries.sort(Comparator.comparingInt(entry -> entry.minimum.get(dimension)));
      // Equal amounts may lie on both sides, as a search goes only by the least requests.
      int middle = entries.size() / 2;
      at.bucket = null;
      at.dimension = dimension;
      at.highFrom = entries.get(middle).minimum.get(dimension);
      at.low = half(at, entries.subList(0, middle));
      at.high = half(at, entries.subList(middle, entries.size()));
      at.leaves = at.low.leaves + at.high.leaves;
    }
    sumUp(at);
  }

  private Region<T> half(Region<T> parent, List<PendingEntry<T>> entries) {
    Region<T> half = new Region<>();
    half.parent = parent;
    build(half, entries);
    return half;
  }

  /** The next dimension after the parent's in which the entries differ. */
  private int dimensionOf(List<PendingEntry<T>> entries, @Nullable Region<T> parent) {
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
}
