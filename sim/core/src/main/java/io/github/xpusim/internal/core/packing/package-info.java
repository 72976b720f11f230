/**
 * The fragmentation measure and the packing experiment of Weng et al., "Beware of Fragmentation"
 * (USENIX ATC 2023).
 */
@NullMarked
package io.github.xpusim.internal.core.packing;

import org.jspecify.annotations.NullMarked;
