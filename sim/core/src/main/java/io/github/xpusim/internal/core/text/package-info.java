/** Reading and writing the quantities, durations and names that users type. */
@NullMarked
package io.github.xpusim.internal.core.text;

import org.jspecify.annotations.NullMarked;
