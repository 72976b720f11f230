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
 * Waiting requests in a k-d tree over their {@link Want}s. Each subtree carries its least want and
 * its earliest item, so a changed node finds the earliest item that it has room for without a scan.
 *
 * <p>A removed entry stays as a signpost until three in four are such. A subtree that has grown
 * lopsided is built again.
 */
public final class WantTree<T> {
  private static final int NO_DIMENSION = -1;
  private static final int SLACK = 16;

  /** An item's place in the tree. */
  public static final class Entry<T> {
    private final Want want;
    private final long serial;
    private @Nullable T item;
    private long key;
    private int dimension = NO_DIMENSION;
    private int size = 1;

    // Of its subtree.
    private @Nullable Want least;
    private @Nullable T earliest;
    private long earliestKey;

    private @Nullable Entry<T> parent;
    private @Nullable Entry<T> low;
    private @Nullable Entry<T> high;

    private Entry(Want want, long serial) {
      this.want = want;
      this.serial = serial;
    }

    private int compare(Entry<T> other, int by) {
      int order = Integer.compare(want.get(by), other.want.get(by));
      return order != 0 ? order : Long.compare(serial, other.serial);
    }
  }

  private final Comparator<? super T> order;
  private final ToLongFunction<T> keyOf;
  private @Nullable Entry<T> root;
  private int live;
  private long serials;

  /**
   * An empty tree of items in this order.
   *
   * @param keyOf never falls along the order. Items whose keys differ are compared without being
   *     fetched from memory, which is most of a search's time.
   */
  public WantTree(Comparator<? super T> order, ToLongFunction<T> keyOf) {
    this.order = order;
    this.keyOf = keyOf;
  }

  /** A tree that is only asked to {@link #collect}. */
  public static <T> WantTree<T> unordered() {
    return new WantTree<>(Comparator.comparingInt(unused -> 0), unused -> 0);
  }

  public boolean isEmpty() {
    return live == 0;
  }

  public Entry<T> add(Want want, T item) {
    Entry<T> entry = new Entry<>(want, serials++);
    entry.item = item;
    entry.key = keyOf.applyAsLong(item);
    live++;
    Entry<T> parent = null;
    boolean low = false;
    int depth = 0;
    for (Entry<T> at = root; at != null; at = low ? at.low : at.high) {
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
      rebuild(lopsidedAbove(entry));
    }
    return entry;
  }

  /** Puts another item with the same want in an entry's place. */
  public void replace(Entry<T> entry, T item) {
    entry.item = item;
    entry.key = keyOf.applyAsLong(item);
    sumUpFrom(entry);
  }

  public void remove(Entry<T> entry) {
    entry.item = null;
    live--;
    sumUpFrom(entry);
    if (root != null && root.size > 4 * live + SLACK) {
      rebuild(root);
    }
  }

  /** The earliest item whose want the room covers and that passes the test. */
  public @Nullable T earliest(Room room, Predicate<T> test) {
    // The test is dear and most often passed, so at first it is put only to the winner.
    Entry<T> found = earliest(root, room, item -> true, null);
    T covered = found == null ? null : found.item;
    if (covered == null || test.test(covered)) {
      return covered;
    }
    found = earliest(root, room, item -> item != covered && test.test(item), null);
    return found == null ? null : found.item;
  }

  private @Nullable Entry<T> earliest(
      @Nullable Entry<T> at, Room room, Predicate<T> test, @Nullable Entry<T> known) {
    if (at == null
        || at.least == null
        || !precedes(at.earliest, at.earliestKey, known)
        || !room.covers(at.least)) {
      return known;
    }
    Entry<T> best = known;
    if (at.item != null
        && precedes(at.item, at.key, best)
        && room.covers(at.want)
        && test.test(at.item)) {
      if (at.item == at.earliest) {
        return at;
      }
      best = at;
    }
    boolean lowFirst = at.high == null || (at.low != null && leads(at.low, at.high));
    best = earliest(lowFirst ? at.low : at.high, room, test, best);
    return earliest(lowFirst ? at.high : at.low, room, test, best);
  }

  /** Adds every item whose want the room covers to the list. */
  public void collect(Room room, List<T> found) {
    collect(root, room, found);
  }

  private void collect(@Nullable Entry<T> at, Room room, List<T> found) {
    if (at != null && at.least != null && room.covers(at.least)) {
      if (at.item != null && room.covers(at.want)) {
        found.add(at.item);
      }
      collect(at.low, room, found);
      collect(at.high, room, found);
    }
  }

  /** Whether an item comes before an entry's own. */
  private boolean precedes(@Nullable T item, long key, @Nullable Entry<T> other) {
    return other == null || precedes(item, key, other.item, other.key);
  }

  /** Whether one subtree has an earlier item than another. */
  private boolean leads(Entry<T> one, Entry<T> other) {
    return precedes(one.earliest, one.earliestKey, other.earliest, other.earliestKey);
  }

  private boolean precedes(@Nullable T item, long key, @Nullable T other, long otherKey) {
    return item != null
        && (other == null || (key != otherKey ? key < otherKey : order.compare(item, other) < 0));
  }

  private void sumUpFrom(Entry<T> start) {
    Entry<T> at = start;
    while (at != null && sumUp(at)) {
      at = at.parent;
    }
  }

  private boolean sumUp(Entry<T> entry) {
    Want leastBefore = entry.least;
    T earliestBefore = entry.earliest;
    entry.least = entry.item == null ? null : entry.want;
    entry.earliest = entry.item;
    entry.earliestKey = entry.key;
    include(entry, entry.low);
    include(entry, entry.high);
    return entry.earliest != earliestBefore || !Objects.equals(entry.least, leastBefore);
  }

  private void include(Entry<T> entry, @Nullable Entry<T> child) {
    if (child != null && child.least != null) {
      entry.least = entry.least == null ? child.least : entry.least.min(child.least);
      if (leads(child, entry)) {
        entry.earliest = child.earliest;
        entry.earliestKey = child.earliestKey;
      }
    }
  }

  /** The lowest ancestor that is too deep for its size. */
  private Entry<T> lopsidedAbove(Entry<T> leaf) {
    Entry<T> at = leaf;
    for (int height = 0; at.parent != null && Math.pow(2, height / 2.0) <= at.size; height++) {
      at = at.parent;
    }
    return at;
  }

  private void rebuild(Entry<T> top) {
    Entry<T> parent = top.parent;
    boolean low = parent != null && parent.low == top;
    List<Entry<T>> entries = new ArrayList<>();
    gather(top, entries);
    int dropped = top.size - entries.size();
    attach(parent, low, build(entries, parent));
    for (Entry<T> at = parent; at != null; at = at.parent) {
      at.size -= dropped;
    }
  }

  private void gather(@Nullable Entry<T> at, List<Entry<T>> entries) {
    if (at != null) {
      gather(at.low, entries);
      if (at.item != null) {
        entries.add(at);
      }
      gather(at.high, entries);
    }
  }

  private @Nullable Entry<T> build(List<Entry<T>> entries, @Nullable Entry<T> parent) {
    if (entries.isEmpty()) {
      return null;
    }
    int dimension = dimensionOf(entries, parent);
    entries.sort((a, b) -> a.compare(b, dimension));
    int middle = entries.size() / 2;
    Entry<T> top = entries.get(middle);
    top.dimension = entries.size() == 1 ? NO_DIMENSION : dimension;
    top.size = entries.size();
    attach(top, true, build(entries.subList(0, middle), top));
    attach(top, false, build(entries.subList(middle + 1, entries.size()), top));
    sumUp(top);
    return top;
  }

  /** The next dimension after the parent's in which the entries differ. */
  private int dimensionOf(List<Entry<T>> entries, @Nullable Entry<T> parent) {
    for (int step = 1; step <= Want.DIMENSIONS; step++) {
      int dimension = ((parent == null ? NO_DIMENSION : parent.dimension) + step) % Want.DIMENSIONS;
      for (Entry<T> entry : entries) {
        if (entry.want.get(dimension) != entries.get(0).want.get(dimension)) {
          return dimension;
        }
      }
    }
    return 0;
  }

  private void attach(@Nullable Entry<T> parent, boolean low, @Nullable Entry<T> child) {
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
