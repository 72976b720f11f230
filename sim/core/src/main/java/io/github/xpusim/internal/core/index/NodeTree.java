package io.github.xpusim.internal.core.index;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Nodes in order of falling key, then rising rank. Each subtree carries its {@link Room}, so a
 * search skips those that cannot take a request: under binpack the best-scored nodes are the full
 * ones.
 *
 * <p>It is a treap, as the JDK has no tree with sums over subtrees. A changed node is only noted;
 * it is moved when the tree is next searched.
 */
public final class NodeTree<T> {

  /** A node's place in the tree. */
  public static final class Entry<T> {
    private final T node;
    private long rank;
    private final long priority;
    private final Room own = new Room();
    private final Room below = new Room();
    private double key;
    private boolean linked;
    private boolean stale;
    private @Nullable Entry<T> parent;
    private @Nullable Entry<T> left;
    private @Nullable Entry<T> right;

    private Entry(T node, long rank, long priority) {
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

    private boolean sumUp() {
      return below.becomeMostOf(
          own, left == null ? own : left.below, right == null ? own : right.below);
    }
  }

  private final ToDoubleFunction<T> keyOf;
  private final BiConsumer<T, Room> describe;
  private final List<Entry<T>> entries = new ArrayList<>();
  private final List<Entry<T>> stale = new ArrayList<>();
  private final SplittableRandom priorities = new SplittableRandom(0);
  private @Nullable Entry<T> root;

  /** An empty tree that reads a node's key and its room in these ways. */
  public NodeTree(ToDoubleFunction<T> keyOf, BiConsumer<T, Room> describe) {
    this.keyOf = keyOf;
    this.describe = describe;
  }

  /** Adds a node whose rank no other has. Nodes are numbered from 0 as they are added. */
  public void add(T node, long rank) {
    entries.add(new Entry<>(node, rank, priorities.nextLong()));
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
    for (Entry<T> at = top; at != null && at.below.covers(want); at = at.right) {
      if (at.follows(key, rank)) {
        Entry<T> earlier = find(at.left, key, rank, want);
        if (earlier != null) {
          return earlier;
        }
        if (at.own.covers(want)) {
          return at;
        }
      }
    }
    return null;
  }

  private void refresh(Entry<T> entry) {
    entry.stale = false;
    double key = keyOf.applyAsDouble(entry.node);
    if (entry.linked && key != entry.key) {
      unlink(entry);
    }
    entry.key = key;
    describe.accept(entry.node, entry.own);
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
    entry.sumUp();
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
    parent.sumUp();
    child.sumUp();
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
    while (at != null && at.sumUp()) {
      at = at.parent;
    }
  }
}
