package io.github.xpusim.model;

import org.jspecify.annotations.Nullable;

/**
 * What a pod that is already running holds of one card, as its cluster recorded it.
 *
 * @param part the index in {@link Request#devices} of the request that it serves
 * @param device the card's index on its node
 * @param charge what the cluster's allocator charged; null for a card that was given out whole
 */
public record Holding(int part, int device, @Nullable Charge charge) {

  /**
   * Amounts in the units that the card is registered in.
   *
   * @param geometry and {@code slot} name a partition of the card; both are -1 without one
   */
  public record Charge(int memoryMib, int cores, int geometry, int slot) {}
}
