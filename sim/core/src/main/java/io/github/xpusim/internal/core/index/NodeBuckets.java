package io.github.xpusim.internal.core.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Nodes in a few buckets of equal key and equal free capacity. Each bucket is a bit set in the
 * order of ties, so moving a node changes two bits. Nodes with whole cards need only a few buckets.
 */
final class NodeBuckets {
  private static final int MOST = 32;

  private static final class NodeBucket {
    final double key;
    final int[] capacity = new int[FreeCapacity.SIZE];
    final BitSet nodes = new BitSet();
    int size;

    NodeBucket(double key, FreeCapacity free) {
      this.key = key;
      free.copyTo(capacity, 0);
    }
  }

  /** In order of falling key. */
  private final List<NodeBucket> buckets = new ArrayList<>();

  private final @Nullable NodeBucket[] bucketOf;

  /** The nodes in the order of ties, and each one's place in that order. */
  private final int[] inOrder;

  private final int[] placeOf;

  /** For nodes that are numbered from 0, with these ranks. */
  NodeBuckets(long[] ranks) {
    bucketOf = new NodeBucket[ranks.length];
    long[] sorted = ranks.clone();
    Arrays.sort(sorted);
    inOrder = new int[ranks.length];
    placeOf = new int[ranks.length];
    for (int node = 0; node < ranks.length; node++) {
      placeOf[node] = Arrays.binarySearch(sorted, ranks[node]);
      inOrder[placeOf[node]] = node;
    }
  }

  void remove(int node) {
    NodeBucket bucket = bucketOf[node];
    if (bucket != null) {
      bucket.nodes.clear(placeOf[node]);
      bucket.size--;
      bucketOf[node] = null;
    }
  }

  /** Adds a node that is in no bucket. False if that would take too many buckets. */
  boolean add(int node, double key, FreeCapacity free) {
    int at = 0;
    while (at < buckets.size()
        && (buckets.get(at).key > key
            || (buckets.get(at).key == key && !free.isEqualTo(buckets.get(at).capacity)))) {
      at++;
    }
    if (at == buckets.size() || buckets.get(at).key != key) {
      buckets.add(at, new NodeBucket(key, free));
    }
    NodeBucket bucket = buckets.get(at);
    bucket.nodes.set(placeOf[node]);
    bucket.size++;
    bucketOf[node] = bucket;
    if (buckets.size() > MOST) {
      buckets.removeIf(other -> other.size == 0);
    }
    return buckets.size() <= MOST;
  }

  /** The first node that covers the request. */
  int first(MinimumRequest minimum) {
    return find(Double.POSITIVE_INFINITY, 0, minimum);
  }

  /** The first with a lower key. */
  int below(double key, MinimumRequest minimum) {
    return find(key, inOrder.length, minimum);
  }

  /** The next after this node, which has this key. */
  int after(double key, int node, MinimumRequest minimum) {
    return find(key, placeOf[node] + 1, minimum);
  }

  private int find(double key, int from, MinimumRequest minimum) {
    int found = -1;
    double foundKey = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < buckets.size() && buckets.get(i).key >= foundKey; i++) {
      NodeBucket bucket = buckets.get(i);
      if (bucket.size > 0
          && bucket.key <= key
          && FreeCapacity.covers(bucket.capacity, 0, minimum)) {
        int place = bucket.nodes.nextSetBit(bucket.key == key ? from : 0);
        if (place >= 0 && (found < 0 || place < found)) {
          found = place;
          foundKey = bucket.key;
        }
      }
    }
    return found < 0 ? NodeTree.NONE : inOrder[found];
  }
}
