/** Tools that make traces. So far: the import of a cluster's pod history from Prometheus. */
@NullMarked
package io.github.xpusim.internal.tools.trace;

import org.jspecify.annotations.NullMarked;
