/** The scheduler of HAMi v2.9.0. See docs/hami.md. */
@NullMarked
package io.github.xpusim.internal.policies.hami.v29;

import org.jspecify.annotations.NullMarked;
