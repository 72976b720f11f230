/** What several systems' policies share. */
@NullMarked
package io.github.xpusim.internal.policies;

import org.jspecify.annotations.NullMarked;
