/** The physical ledger: what cards really hold and deliver, whatever an allocator believes. */
@NullMarked
package io.github.xpusim.internal.core.physical;

import org.jspecify.annotations.NullMarked;
