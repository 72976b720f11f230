/**
 * Runs scenarios from Java. With {@code model} and {@code spi}, this is the whole public API; what
 * lies under {@code internal} may change in any release.
 */
@NullMarked
package io.github.xpusim;

import org.jspecify.annotations.NullMarked;
