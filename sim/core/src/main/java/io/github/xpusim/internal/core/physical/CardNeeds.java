package io.github.xpusim.internal.core.physical;

import io.github.xpusim.model.Device;
import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Request;
import io.github.xpusim.model.Shares;
import io.github.xpusim.spi.Need;
import java.util.List;

/**
 * What a request needs of the physical cards of one kind of node, whatever an allocator makes of
 * it.
 */
public final class CardNeeds {
  private static final long NOT_THIS_CARD = Long.MAX_VALUE;

  private final List<DeviceRequest> parts;

  /** The memory that each part needs on each card. */
  private final long[][] bytes;

  private long size;
  private String model = "";
  private Need least = Need.NOTHING;

  /** For a node that the allocator would let the request use. */
  public CardNeeds(Request request, Node node) {
    parts = request.on(node).devices();
    bytes = new long[parts.size()][node.devices().size()];
    for (int p = 0; p < parts.size(); p++) {
      DeviceRequest part = parts.get(p);
      // A pod can land on cards that its author did not mean; those then count as its cards.
      boolean anyMeant = acceptsAny(part, node);
      long leastBytes = NOT_THIS_CARD;
      long leastShare = Shares.WHOLE;
      for (int card = 0; card < bytes[p].length; card++) {
        DeviceModel model = node.devices().get(card).model();
        bytes[p][card] = NOT_THIS_CARD;
        if (!anyMeant || part.filter().accepts(model)) {
          bytes[p][card] = Math.min(part.bytesOn(model), model.memoryBytes());
          this.model = this.model.isEmpty() ? model.name() : this.model;
          leastBytes = Math.min(leastBytes, bytes[p][card]);
          leastShare = Math.min(leastShare, part.shareOf(model));
        }
      }
      size += part.count() * leastShare;
      least =
          new Need(
              part.isWhole() ? part.count() : 0,
              (int) Math.min(Integer.MAX_VALUE, leastBytes >> 20),
              part.compute() / Shares.PERCENT);
    }
  }

  private static boolean acceptsAny(DeviceRequest part, Node node) {
    for (Device device : node.devices()) {
      if (part.filter().accepts(device.model())) {
        return true;
      }
    }
    return false;
  }

  /** The card share that it takes in all, on the cards where that is least. */
  public long size() {
    return size;
  }

  /** A lower bound on it, in the units of {@link PhysicalNode#offer}. */
  public Need least() {
    return least;
  }

  /** The first model of card that it could use here; empty if it wants none. */
  public String model() {
    return model;
  }

  /** How many times, up to {@code most}, the node's cards have room for it. */
  public int times(PhysicalNode node, int most) {
    long[] takenBytes = new long[node.cards()];
    long[] takenCompute = new long[node.cards()];
    int times = 0;
    while (times < most && take(node, takenBytes, takenCompute)) {
      times++;
    }
    return times;
  }

  /** Gives each part the first cards that have room, and says whether there were enough. */
  private boolean take(PhysicalNode node, long[] takenBytes, long[] takenCompute) {
    for (int p = 0; p < parts.size(); p++) {
      int compute = parts.get(p).compute();
      int missing = parts.get(p).count();
      for (int card = 0; card < node.cards() && missing > 0; card++) {
        if (bytes[p][card] <= node.freeBytes(card) - takenBytes[card]
            && compute <= node.freeCompute(card) - takenCompute[card]) {
          takenBytes[card] += bytes[p][card];
          takenCompute[card] += compute;
          missing--;
        }
      }
      if (missing > 0) {
        return false;
      }
    }
    return true;
  }
}
