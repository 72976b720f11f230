/** How much of the free card share a typical job could not use. */
@NullMarked
package io.github.xpusim.internal.core.fragmentation;

import org.jspecify.annotations.NullMarked;
