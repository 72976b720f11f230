/** Nodes, cards, jobs and requests: the immutable values that policies decide about. Public API. */
@NullMarked
package io.github.xpusim.model;

import org.jspecify.annotations.NullMarked;
