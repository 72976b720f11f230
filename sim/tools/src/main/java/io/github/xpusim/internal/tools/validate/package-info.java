/** Checks a scenario, or a file that one can name, without running anything. */
@NullMarked
package io.github.xpusim.internal.tools.validate;

import org.jspecify.annotations.NullMarked;
