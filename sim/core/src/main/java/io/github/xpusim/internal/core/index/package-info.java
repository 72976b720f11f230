/**
 * The indexes that keep an event's cost apart from the size of the cluster and of the backlog. They
 * only skip what cannot fit; they never decide.
 */
@NullMarked
package io.github.xpusim.internal.core.index;

import org.jspecify.annotations.NullMarked;
