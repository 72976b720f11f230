/** The figures of a run: integrals of the physical ledger over time, and tallies of its jobs. */
@NullMarked
package io.github.xpusim.internal.core.metrics;

import org.jspecify.annotations.NullMarked;
