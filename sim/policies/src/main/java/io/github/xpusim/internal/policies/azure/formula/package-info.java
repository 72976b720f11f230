/** Azure Batch's autoscale formula language. */
@NullMarked
package io.github.xpusim.internal.policies.azure.formula;

import org.jspecify.annotations.NullMarked;
