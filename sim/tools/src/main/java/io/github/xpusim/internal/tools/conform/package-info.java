/** Holds the models to decisions recorded from production code. */
@NullMarked
package io.github.xpusim.internal.tools.conform;

import org.jspecify.annotations.NullMarked;
