package io.github.xpusim.internal.core.index;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Nodes in order of falling key, then rising rank. A search skips those that cannot take a request:
 * under binpack the best-scored nodes are the full ones. It gives a node's number in the list that
 * the tree was made of, or {@link #NONE}.
 *
 * <p>A changed node is only noted; it is moved when the tree is next searched. A node that is too
 * full for the least of the requests so far is kept out, and in a busy cluster most are. The nodes
 * are in {@link NodeBuckets} while they have only a few different keys and capacities, and then in
 * a {@link NodeTreap}.
 */
public final class NodeTree<T> {
  public static final int NONE = -1;

  private final List<T> nodes;
  private final ToDoubleFunction<T> keyOf;
  private final BiConsumer<T, FreeCapacity> describe;
  private final FreeCapacity described = new FreeCapacity();
  private final double[] keys;
  private final long[] ranks;
  private final boolean[] isStale;
  private final int[] stale;
  private int staleCount;
  private final NodeBuckets buckets;
  private @Nullable NodeTreap treap;

  /** No more than any request so far. */
  private MinimumRequest least = MinimumRequest.MOST;

  /** It reads a node's rank, which no other has, its key and its capacity in these ways. */
  public NodeTree(
      List<T> nodes,
      ToLongFunction<T> rankOf,
      ToDoubleFunction<T> keyOf,
      BiConsumer<T, FreeCapacity> describe) {
    this.nodes = nodes;
    this.keyOf = keyOf;
    this.describe = describe;
    ranks = nodes.stream().mapToLong(rankOf).toArray();
    keys = new double[ranks.length];
    isStale = new boolean[ranks.length];
    stale = new int[ranks.length];
    buckets = new NodeBuckets(ranks);
    changedAll();
  }

  public T node(int number) {
    return nodes.get(number);
  }

  /** Of a node that a search has given. */
  public double key(int number) {
    return keys[number];
  }

  /** Gives a node a new rank, which no other has. */
  public void rerank(int number, long rank) {
    treap().remove(number);
    ranks[number] = rank;
    changed(number);
  }

  public void changed(int number) {
    if (!isStale[number]) {
      isStale[number] = true;
      stale[staleCount++] = number;
    }
  }

  private void changedAll() {
    for (int number = 0; number < ranks.length; number++) {
      changed(number);
    }
  }

  /** The first node whose capacity covers the request. */
  public int first(MinimumRequest minimum) {
    if (!least.atMost(minimum)) {
      // Rounded, so that ever smaller requests cannot bring this about often.
      least = least.min(minimum.roundedDown());
      changedAll();
    }
    while (staleCount > 0) {
      refresh(stale[--staleCount]);
    }
    return treap == null
        ? buckets.first(minimum)
        : treap.find(Double.POSITIVE_INFINITY, Long.MIN_VALUE, minimum);
  }

  /** The next such node. */
  public int after(int number, MinimumRequest minimum) {
    return treap == null
        ? buckets.after(keys[number], number, minimum)
        : treap.find(keys[number], ranks[number], minimum);
  }

  /** The next such node that has a lower key. */
  public int below(int number, MinimumRequest minimum) {
    return treap == null
        ? buckets.below(keys[number], minimum)
        : treap.find(keys[number], Long.MAX_VALUE, minimum);
  }

  /** From now on the nodes are in it. */
  private NodeTreap treap() {
    if (treap == null) {
      treap = new NodeTreap(keys, ranks);
      changedAll();
    }
    return treap;
  }

  private void refresh(int number) {
    isStale[number] = false;
    T node = nodes.get(number);
    describe.accept(node, described);
    boolean belongs = described.covers(least);
    double key = belongs ? keyOf.applyAsDouble(node) : keys[number];
    if (treap == null) {
      keys[number] = key;
      buckets.remove(number);
      if (belongs && !buckets.add(number, key, described)) {
        treap();
      }
      return;
    }
    if (!belongs || key != keys[number]) {
      treap.remove(number);
    }
    if (belongs) {
      keys[number] = key;
      treap.put(number, described);
    }
  }
}
