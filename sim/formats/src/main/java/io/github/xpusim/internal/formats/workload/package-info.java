/**
 * From a scenario's {@code workload} to one sorted stream of jobs: sources, arrivals, rewrites,
 * load.
 */
@NullMarked
package io.github.xpusim.internal.formats.workload;

import org.jspecify.annotations.NullMarked;
