package io.github.xpusim.internal.policies.plain;

import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Shares;
import io.github.xpusim.spi.Share;
import java.util.List;

/** A node whose cards are booked exactly as asked: no units, split counts or templates. */
final class ExactLedger {
  private final Node node;
  private final long[] usedBytes;
  private final int[] usedCompute;

  ExactLedger(Node node) {
    this(node, new long[node.devices().size()], new int[node.devices().size()]);
  }

  private ExactLedger(Node node, long[] usedBytes, int[] usedCompute) {
    this.node = node;
    this.usedBytes = usedBytes;
    this.usedCompute = usedCompute;
  }

  Node node() {
    return node;
  }

  int cards() {
    return usedBytes.length;
  }

  DeviceModel model(int card) {
    return node.devices().get(card).model();
  }

  long freeBytes(int card) {
    return model(card).memoryBytes() - usedBytes[card];
  }

  int freeCompute(int card) {
    return Shares.WHOLE - usedCompute[card];
  }

  /** The larger of the card's booked memory and booked compute, as a share of it. */
  int fullness(int card) {
    return Math.max(usedCompute[card], Shares.of(usedBytes[card], model(card).memoryBytes()));
  }

  ExactLedger plus(List<Share> shares) {
    return changed(shares, 1);
  }

  ExactLedger minus(List<Share> shares) {
    return changed(shares, -1);
  }

  private ExactLedger changed(List<Share> shares, int sign) {
    ExactLedger next = new ExactLedger(node, usedBytes.clone(), usedCompute.clone());
    for (Share share : shares) {
      next.usedBytes[share.device()] += sign * share.memoryBytes();
      next.usedCompute[share.device()] += sign * share.compute();
    }
    return next;
  }
}
