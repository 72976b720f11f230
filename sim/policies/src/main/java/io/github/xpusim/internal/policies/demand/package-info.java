/** A baseline autoscaler that follows the waiting jobs. */
@NullMarked
package io.github.xpusim.internal.policies.demand;

import org.jspecify.annotations.NullMarked;
