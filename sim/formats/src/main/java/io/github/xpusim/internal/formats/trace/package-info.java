/** From trace files to rows in native columns, from such rows to jobs, and back. */
@NullMarked
package io.github.xpusim.internal.formats.trace;

import org.jspecify.annotations.NullMarked;
