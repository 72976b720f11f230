package io.github.xpusim.internal.core.physical;

import io.github.xpusim.model.Shares;

/**
 * Sums over a node's cards, in {@link Shares}; see {@link PhysicalCard}. It is a base class so that
 * it lies in memory beside the rest of its node.
 */
public sealed class CardTotals permits PhysicalNode {
  private long allocation;
  private long free;
  private long heldMemory;
  private long heldCompute;
  private long delivered;
  private long roundingWaste;
  private long serviceDemand;
  private long serviceDenied;

  CardTotals() {}

  /** Counts a card in with 1, or out with -1. */
  void count(PhysicalCard card, long sign) {
    allocation += sign * card.allocation();
    free += sign * card.freeShare();
    heldMemory += sign * card.heldMemory();
    heldCompute += sign * card.heldCompute();
    delivered += sign * card.delivered();
    roundingWaste += sign * card.roundingWaste();
    serviceDemand += sign * card.serviceDemand();
    serviceDenied += sign * card.serviceDenied();
  }

  void count(CardTotals other, long sign) {
    allocation += sign * other.allocation;
    free += sign * other.free;
    heldMemory += sign * other.heldMemory;
    heldCompute += sign * other.heldCompute;
    delivered += sign * other.delivered;
    roundingWaste += sign * other.roundingWaste;
    serviceDemand += sign * other.serviceDemand;
    serviceDenied += sign * other.serviceDenied;
  }

  public long allocation() {
    return allocation;
  }

  /** The free share of all the cards together. */
  public long freeShare() {
    return free;
  }

  public long heldMemory() {
    return heldMemory;
  }

  public long heldCompute() {
    return heldCompute;
  }

  public long delivered() {
    return delivered;
  }

  public long roundingWaste() {
    return roundingWaste;
  }

  public long serviceDemand() {
    return serviceDemand;
  }

  public long serviceDenied() {
    return serviceDenied;
  }
}
