/** Why a job waited or never ran, and why it landed where it did. */
@NullMarked
package io.github.xpusim.internal.tools.explain;

import org.jspecify.annotations.NullMarked;
