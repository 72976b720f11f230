package io.github.xpusim.spi;

import io.github.xpusim.model.Node;
import io.github.xpusim.model.Shares;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** What an allocator has booked on a node's physical cards. Immutable. */
public final class NodeUse {
  /**
   * One card. Above 1 is overcommit.
   *
   * @param memory the memory booked, as a fraction of the physical card's
   * @param compute the compute booked, as a fraction of the card's
   * @param shares how many containers hold a part of it
   */
  public record Card(double memory, double compute, int shares) {}

  /** Whole numbers, so that the order in which bookings come and go leaves no trace. */
  private record Sum(long memoryBytes, long compute, int shares) {}

  private final Node node;
  private final List<Sum> sums;

  NodeUse(Node node) {
    this(node, Collections.nCopies(node.devices().size(), new Sum(0, 0, 0)));
  }

  private NodeUse(Node node, List<Sum> sums) {
    this.node = node;
    this.sums = sums;
  }

  public Node node() {
    return node;
  }

  /** In the order of {@link Node#devices}. */
  public List<Card> cards() {
    return IntStream.range(0, sums.size()).mapToObj(this::card).toList();
  }

  /** How many cards nobody holds a part of. */
  public int emptyCards() {
    return (int) sums.stream().filter(sum -> sum.shares == 0).count();
  }

  private Card card(int device) {
    Sum sum = sums.get(device);
    return new Card(
        (double) sum.memoryBytes / memoryOf(device),
        (double) sum.compute / Shares.WHOLE,
        sum.shares);
  }

  private long memoryOf(int device) {
    return node.devices().get(device).model().memoryBytes();
  }

  /** With these shares added if {@code sign} is 1, and taken away if it is -1. */
  NodeUse with(int sign, List<Share> shares) {
    List<Sum> changed = new ArrayList<>(sums);
    for (Share share : shares) {
      Sum sum = changed.get(share.device());
      changed.set(
          share.device(),
          new Sum(
              sum.memoryBytes + sign * Math.min(share.memoryBytes(), memoryOf(share.device())),
              sum.compute + (long) sign * share.compute(),
              sum.shares + sign));
    }
    return new NodeUse(node, changed);
  }
}
