/** What the allocators that share cards among a pod's containers have in common. */
@NullMarked
package io.github.xpusim.internal.policies.sharing;

import org.jspecify.annotations.NullMarked;
