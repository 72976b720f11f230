/** Writes a first scenario, from a template or from the user's own files. */
@NullMarked
package io.github.xpusim.internal.tools.init;

import org.jspecify.annotations.NullMarked;
