/** Requests, placements and nodes' answers in words, for {@code explain} and {@code fit}. */
@NullMarked
package io.github.xpusim.internal.tools.words;

import org.jspecify.annotations.NullMarked;
