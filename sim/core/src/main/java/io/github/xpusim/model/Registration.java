package io.github.xpusim.model;

import org.jspecify.annotations.Nullable;

/**
 * What a node's device plugin reports of a card, where that is not what the allocator's own
 * settings imply. A null leaves the figure to the allocator.
 *
 * @param mode how the card is shared, in its vendor's words
 * @param split the most allocations that it takes at once
 * @param memoryMib its memory as the allocator sees it, after any scaling
 * @param cores its compute as the allocator sees it, after any scaling
 * @param healthy false if the plugin says that it is not
 * @param index the number that the plugin gives it, which need not be its place in the node's list
 * @param network the group of the node's cards with which it shares a fast link, in its vendor's
 *     numbering: a network id or a link zone
 * @param qos how its compute is divided at present, in its vendor's words
 */
public record Registration(
    @Nullable String mode,
    @Nullable Integer split,
    @Nullable Integer memoryMib,
    @Nullable Integer cores,
    boolean healthy,
    @Nullable Integer index,
    @Nullable Integer network,
    @Nullable String qos) {

  public static final Registration DEFAULT = new Registration(null, null, null, null);

  /** A healthy card of which nothing more is known. */
  public Registration(
      @Nullable String mode,
      @Nullable Integer split,
      @Nullable Integer memoryMib,
      @Nullable Integer cores) {
    this(mode, split, memoryMib, cores, true, null, null, null);
  }
}
