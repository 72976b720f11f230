/** The work behind {@code formula}: one evaluation of an Azure Batch formula on a given state. */
@NullMarked
package io.github.xpusim.internal.tools.formula;

import org.jspecify.annotations.NullMarked;
