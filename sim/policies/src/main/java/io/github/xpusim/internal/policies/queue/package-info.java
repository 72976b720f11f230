/** Queues: which waiting job is tried next. */
@NullMarked
package io.github.xpusim.internal.policies.queue;

import org.jspecify.annotations.NullMarked;
