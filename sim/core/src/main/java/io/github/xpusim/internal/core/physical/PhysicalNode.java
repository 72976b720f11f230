package io.github.xpusim.internal.core.physical;

import io.github.xpusim.model.Node;
import io.github.xpusim.model.Request;
import io.github.xpusim.model.Shares;
import io.github.xpusim.spi.Offer;

/** A node's host resources and cards, as they really are. */
public final class PhysicalNode {
  private final Node node;
  private final PhysicalCard[] cards;
  private long usedCpuMilli;
  private long usedRamBytes;
  private NodeState state = NodeState.READY;

  public PhysicalNode(Node node) {
    this.node = node;
    this.cards =
        node.devices().stream()
            .map(device -> new PhysicalCard(device.model()))
            .toArray(PhysicalCard[]::new);
  }

  public Node node() {
    return node;
  }

  public NodeState state() {
    return state;
  }

  public void setState(NodeState state) {
    this.state = state;
  }

  public int cards() {
    return cards.length;
  }

  public PhysicalCard card(int index) {
    return cards[index];
  }

  public long freeCpuMilli() {
    return node.cpuMilli() - usedCpuMilli;
  }

  public long freeRamBytes() {
    return node.memoryBytes() - usedRamBytes;
  }

  /** The free share of all its cards together. */
  public long freeShare() {
    long free = 0;
    for (PhysicalCard card : cards) {
      free += card.freeShare();
    }
    return free;
  }

  public boolean hostHasRoom(Request request) {
    return request.cpuMilli() <= freeCpuMilli() && request.memoryBytes() <= freeRamBytes();
  }

  /** Declares what each card has free, in the units of {@link CardNeeds#least}. */
  public void offer(Offer offer) {
    for (PhysicalCard card : cards) {
      offer.card(
          (int) (card.freeBytes() >> 20),
          (int) (card.freeCompute() / Shares.PERCENT),
          card.allocation() == 0);
    }
  }

  void useHost(Request request, int sign) {
    // What has no limit is not counted, so that it stays unlimited.
    usedCpuMilli += node.cpuMilli() == Node.UNLIMITED ? 0 : sign * request.cpuMilli();
    usedRamBytes += node.memoryBytes() == Node.UNLIMITED ? 0 : sign * request.memoryBytes();
  }
}
