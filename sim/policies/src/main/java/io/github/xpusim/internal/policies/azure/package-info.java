/** Azure Batch: the autoscaler that runs a formula, and the placing of tasks in slots. */
@NullMarked
package io.github.xpusim.internal.policies.azure;

import org.jspecify.annotations.NullMarked;
