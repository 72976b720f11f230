package io.github.xpusim.internal.core.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Nodes in order of falling key, then rising rank. Each subtree carries its {@link Room}, so a
 * search skips those that cannot take a request: under binpack the best-scored nodes are the full
 * ones.
 *
 * <p>It is a treap, as the JDK has no tree with sums over subtrees. A changed node is only noted;
 * it is moved when the tree is next searched. A node that is too full for the least of the requests
 * so far is kept out of the tree, and in a busy cluster most are.
 */
public final class NodeTree<T> {

  /** A node's place in the tree. */
  public static final class Entry<T> {
    private final T node;
    private long rank;
    private final long priority;

    /** Where its own room lies among the rooms; that of its subtree follows. */
    private final int own;

    private double key;
    private boolean linked;
    private boolean stale;
    private @Nullable Entry<T> parent;
    private @Nullable Entry<T> left;
    private @Nullable Entry<T> right;

    private Entry(T node, long rank, long priority, int own) {
      this.own = own;
      this.node = node;
      this.rank = rank;
      this.priority = priority;
    }

    public T node() {
      return node;
    }

    public double key() {
      return key;
    }

    private boolean follows(double otherKey, long otherRank) {
      return key < otherKey || (key == otherKey && rank > otherRank);
    }

    private int below() {
      return own + Room.SIZE;
    }
  }

  private final ToDoubleFunction<T> keyOf;
  private final BiConsumer<T, Room> describe;
  private final List<Entry<T>> entries = new ArrayList<>();
  private final List<Entry<T>> stale = new ArrayList<>();
  private final SplittableRandom priorities = new SplittableRandom(0);
  private final Room described = new Room();
  private int[] rooms = new int[0];
  private @Nullable Entry<T> root;

  /** No more than any want so far. */
  private Want least = Want.MOST;

  /** An empty tree that reads a node's key and its room in these ways. */
  public NodeTree(ToDoubleFunction<T> keyOf, BiConsumer<T, Room> describe) {
    this.keyOf = keyOf;
    this.describe = describe;
  }

  /** Adds a node whose rank no other has. Nodes are numbered from 0 as they are added. */
  public void add(T node, long rank) {
    int own = 2 * Room.SIZE * entries.size();
    if (own == rooms.length) {
      rooms = Arrays.copyOf(rooms, 2 * (own + Room.SIZE));
    }
    entries.add(new Entry<>(node, rank, priorities.nextLong(), own));
    changed(entries.size() - 1);
  }

  /** Gives a node a new rank, which no other has. */
  public void rerank(int number, long rank) {
    Entry<T> entry = entries.get(number);
    if (entry.linked) {
      unlink(entry);
    }
    entry.rank = rank;
    changed(number);
  }

  public void changed(int number) {
    Entry<T> entry = entries.get(number);
    if (!entry.stale) {
      entry.stale = true;
      stale.add(entry);
    }
  }

  /** The first node whose room covers the want. */
  public @Nullable Entry<T> first(Want want) {
    if (!least.atMost(want)) {
      // Rounded, so that ever smaller wants cannot bring this about often.
      least = least.min(want.roundedDown());
      IntStream.range(0, entries.size())
          .filter(number -> !entries.get(number).linked)
          .forEach(this::changed);
    }
    for (int i = 0; i < stale.size(); i++) {
      refresh(stale.get(i));
    }
    stale.clear();
    return find(root, Double.POSITIVE_INFINITY, Long.MIN_VALUE, want);
  }

  /** The next such node. */
  public @Nullable Entry<T> after(Entry<T> entry, Want want) {
    return find(root, entry.key, entry.rank, want);
  }

  /** The next such node that has a lower key. */
  public @Nullable Entry<T> below(Entry<T> entry, Want want) {
    return find(root, entry.key, Long.MAX_VALUE, want);
  }

  private @Nullable Entry<T> find(@Nullable Entry<T> top, double key, long rank, Want want) {
    for (Entry<T> at = top; at != null && Room.covers(rooms, at.below(), want); at = at.right) {
      if (at.follows(key, rank)) {
        Entry<T> earlier = find(at.left, key, rank, want);
        if (earlier != null) {
          return earlier;
        }
        if (Room.covers(rooms, at.own, want)) {
          return at;
        }
      }
    }
    return null;
  }

  private void refresh(Entry<T> entry) {
    entry.stale = false;
    describe.accept(entry.node, described);
    boolean belongs = described.covers(least);
    double key = belongs ? keyOf.applyAsDouble(entry.node) : entry.key;
    if (entry.linked && (!belongs || key != entry.key)) {
      unlink(entry);
    }
    if (!belongs) {
      return;
    }
    entry.key = key;
    described.copyTo(rooms, entry.own);
    if (entry.linked) {
      sumUpFrom(entry);
    } else {
      link(entry);
    }
  }

  private void link(Entry<T> entry) {
    Entry<T> parent = null;
    boolean onLeft = false;
    for (Entry<T> at = root; at != null; at = onLeft ? at.left : at.right) {
      parent = at;
      onLeft = at.follows(entry.key, entry.rank);
    }
    attach(parent, onLeft, entry);
    entry.linked = true;
    sumUp(entry);
    sumUpFrom(parent);
    while (entry.parent != null && entry.parent.priority < entry.priority) {
      lift(entry, entry.parent);
    }
  }

  private void unlink(Entry<T> entry) {
    while (entry.left != null && entry.right != null) {
      lift(entry.left.priority > entry.right.priority ? entry.left : entry.right, entry);
    }
    Entry<T> parent = entry.parent;
    replace(entry, entry.left != null ? entry.left : entry.right);
    entry.left = null;
    entry.right = null;
    entry.linked = false;
    sumUpFrom(parent);
  }

  /** Rotates a child above its parent. */
  private void lift(Entry<T> child, Entry<T> parent) {
    boolean onLeft = parent.left == child;
    replace(parent, child);
    attach(parent, onLeft, onLeft ? child.right : child.left);
    attach(child, !onLeft, parent);
    sumUp(parent);
    sumUp(child);
  }

  private void replace(Entry<T> old, @Nullable Entry<T> next) {
    attach(old.parent, old.parent != null && old.parent.left == old, next);
  }

  private void attach(@Nullable Entry<T> parent, boolean onLeft, @Nullable Entry<T> child) {
    if (child != null) {
      child.parent = parent;
    }
    if (parent == null) {
      root = child;
    } else if (onLeft) {
      parent.left = child;
    } else {
      parent.right = child;
    }
  }

  private void sumUpFrom(@Nullable Entry<T> start) {
    Entry<T> at = start;
    while (at != null && sumUp(at)) {
      at = at.parent;
    }
  }

  private boolean sumUp(Entry<T> entry) {
    int left = entry.left == null ? entry.own : entry.left.below();
    int right = entry.right == null ? entry.own : entry.right.below();
    return Room.makeMostOf(rooms, entry.below(), entry.own, left, right);
  }
}
