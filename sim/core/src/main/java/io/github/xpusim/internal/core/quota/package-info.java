/** Limits on what the jobs of a queue or of a user may hold at once. */
@NullMarked
package io.github.xpusim.internal.core.quota;

import org.jspecify.annotations.NullMarked;
