package io.github.xpusim.internal.policies.hami;

import io.github.xpusim.spi.Share;
import org.jspecify.annotations.Nullable;

/**
 * One allocation: what HAMi charges a container on one card.
 *
 * @param container its position among all the pod's containers
 * @param template the name of its Ascend template or MIG profile, if it has one
 * @param geometry and {@code slot} place it on a MIG card; otherwise {@link #NONE}
 * @param share what it comes to on the physical card
 */
public record Pick(
    int container,
    int memory,
    int cores,
    @Nullable String template,
    int geometry,
    int slot,
    Share share) {
  public static final int NONE = -1;

  /** The card's index on its node. */
  public int card() {
    return share.device();
  }

  public boolean hasSlot() {
    return slot != NONE;
  }

  long slotBit() {
    return hasSlot() ? 1L << slot : 0;
  }
}
