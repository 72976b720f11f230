/** Random draws that depend on what they are for, not on the order in which they are made. */
@NullMarked
package io.github.xpusim.internal.core.random;

import org.jspecify.annotations.NullMarked;
