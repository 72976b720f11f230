/** Confidence intervals: over seeds, and over the blocks of time of one trace. */
@NullMarked
package io.github.xpusim.internal.study.stats;

import org.jspecify.annotations.NullMarked;
