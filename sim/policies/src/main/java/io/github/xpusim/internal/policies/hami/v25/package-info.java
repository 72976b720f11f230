/** The scheduler of HAMi 2.5, as of upstream commit 3ab4d371. See docs/hami.md. */
@NullMarked
package io.github.xpusim.internal.policies.hami.v25;

import org.jspecify.annotations.NullMarked;
