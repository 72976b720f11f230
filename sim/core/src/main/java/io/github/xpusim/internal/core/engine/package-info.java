/**
 * The event loop, and the searches by which it finds nodes for jobs, jobs for nodes, and the causes
 * of waits. Each search has an indexed form and an exhaustive one, which give the same answers.
 */
@NullMarked
package io.github.xpusim.internal.core.engine;

import org.jspecify.annotations.NullMarked;
