/** JMH benchmarks of the loops that a run spends its time in. */
@NullMarked
package io.github.xpusim.bench.loops;

import org.jspecify.annotations.NullMarked;
