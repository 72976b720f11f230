/** Azure Batch's autoscale formula language, after {@code spec/autoscale-formula.md}. */
@NullMarked
package io.github.xpusim.internal.policies.azure.formula;

import org.jspecify.annotations.NullMarked;
