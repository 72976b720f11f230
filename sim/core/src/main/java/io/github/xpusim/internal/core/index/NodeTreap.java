package io.github.xpusim.internal.core.index;

import static io.github.xpusim.internal.core.index.NodeTree.NONE;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Numbered nodes in order of falling key, then rising rank. Each subtree carries its {@link
 * FreeCapacity}, so a search skips those that cannot take a request. It is a treap, as the JDK has
 * no tree with sums over subtrees, and it lies in arrays so that it stays in the processor's cache.
 */
final class NodeTreap {
  // What it keeps of each node: its own capacity, that of its subtree, and its children.
  private static final int BELOW = FreeCapacity.SIZE;
  private static final int LEFT = 2 * FreeCapacity.SIZE;
  private static final int RIGHT = LEFT + 1;
  private static final int WIDTH = RIGHT + 1;

  /** The parent of a node that is not in the treap. */
  private static final int OUTSIDE = -2;

  private final double[] keys;
  private final long[] ranks;
  private final int[] cells;
  private final int[] parents;
  private final int[] priorities;
  private int root = NONE;

  /** An empty treap. A node's key and rank may change only while it is outside. */
  NodeTreap(double[] keys, long[] ranks) {
    this.keys = keys;
    this.ranks = ranks;
    cells = new int[WIDTH * keys.length];
    parents = new int[keys.length];
    Arrays.fill(parents, OUTSIDE);
    priorities = new SplittableRandom(0).ints(keys.length).toArray();
  }

  boolean contains(int node) {
    return parents[node] != OUTSIDE;
  }

  /** The first node after this key and rank that covers the request. */
  int find(double key, long rank, MinimumRequest minimum) {
    return find(root, key, rank, minimum);
  }

  private int find(int top, double key, long rank, MinimumRequest minimum) {
    for (int at = top;
        at != NONE && FreeCapacity.covers(cells, WIDTH * at + BELOW, minimum);
        at = child(at, RIGHT)) {
      if (follows(at, key, rank)) {
        int earlier = find(child(at, LEFT), key, rank, minimum);
        if (earlier != NONE) {
          return earlier;
        }
        if (FreeCapacity.covers(cells, WIDTH * at, minimum)) {
          return at;
        }
      }
    }
    return NONE;
  }

  private boolean follows(int node, double key, long rank) {
    return keys[node] < key || (keys[node] == key && ranks[node] > rank);
  }

  /** Adds the node, or changes its capacity. */
  void put(int node, FreeCapacity free) {
    free.copyTo(cells, WIDTH * node);
    if (contains(node)) {
      sumUpFrom(node);
      return;
    }
    int parent = NONE;
    int side = LEFT;
    for (int at = root; at != NONE; at = child(at, side)) {
      parent = at;
      side = follows(at, keys[node], ranks[node]) ? LEFT : RIGHT;
    }
    attach(node, LEFT, NONE);
    attach(node, RIGHT, NONE);
    attach(parent, side, node);
    sumUp(node);
    sumUpFrom(parent);
    while (parents[node] != NONE && priorities[parents[node]] < priorities[node]) {
      lift(node);
    }
  }

  /** Takes the node out, if it is in. */
  void remove(int node) {
    if (!contains(node)) {
      return;
    }
    while (child(node, LEFT) != NONE && child(node, RIGHT) != NONE) {
      boolean left = priorities[child(node, LEFT)] > priorities[child(node, RIGHT)];
      lift(child(node, left ? LEFT : RIGHT));
    }
    int parent = parents[node];
    attach(parent, sideOf(node), Math.max(child(node, LEFT), child(node, RIGHT)));
    parents[node] = OUTSIDE;
    sumUpFrom(parent);
  }

  /** Rotates a node above its parent, whose subtree becomes its own. */
  private void lift(int node) {
    int parent = parents[node];
    int side = sideOf(node);
    int other = LEFT + RIGHT - side;
    attach(parents[parent], sideOf(parent), node);
    attach(parent, side, child(node, other));
    attach(node, other, parent);
    System.arraycopy(cells, WIDTH * parent + BELOW, cells, WIDTH * node + BELOW, FreeCapacity.SIZE);
    sumUp(parent);
  }

  private int child(int node, int side) {
    return cells[WIDTH * node + side];
  }

  private int sideOf(int node) {
    return parents[node] != NONE && child(parents[node], LEFT) == node ? LEFT : RIGHT;
  }

  private void attach(int parent, int side, int node) {
    if (node != NONE) {
      parents[node] = parent;
    }
    if (parent == NONE) {
      root = node;
    } else {
      cells[WIDTH * parent + side] = node;
    }
  }

  private void sumUpFrom(int start) {
    int at = start;
    while (at != NONE && sumUp(at)) {
      at = parents[at];
    }
  }

  private boolean sumUp(int node) {
    int own = WIDTH * node;
    int left = child(node, LEFT) == NONE ? own : WIDTH * child(node, LEFT) + BELOW;
    int right = child(node, RIGHT) == NONE ? own : WIDTH * child(node, RIGHT) + BELOW;
    return FreeCapacity.makeMostOf(cells, own + BELOW, own, left, right);
  }
}
