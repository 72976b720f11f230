/**
 * An Open OnDemand form as a workload: a generator of sessions, or an admission rule on a trace.
 */
@NullMarked
package io.github.xpusim.internal.formats.ondemand;

import org.jspecify.annotations.NullMarked;
