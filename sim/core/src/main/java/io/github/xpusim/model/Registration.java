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
 */
public record Registration(
    @Nullable String mode,
    @Nullable Integer split,
    @Nullable Integer memoryMib,
    @Nullable Integer cores) {

  public static final Registration DEFAULT = new Registration(null, null, null, null);
}
