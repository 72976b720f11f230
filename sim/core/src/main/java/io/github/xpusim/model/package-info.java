/**
 * Nodes, cards, jobs and requests: the immutable values that policies decide about.
 *
 * <p>Public API. A record may gain components, and then keeps its earlier constructors and
 * accessors; so read one through its accessors, not with a record pattern. Nothing is null unless
 * it is marked so, and maps iterate in the order of their keys. A name gives its unit, except for
 * parts of a card, which are in {@link io.github.xpusim.model.Shares}.
 */
@NullMarked
package io.github.xpusim.model;

import org.jspecify.annotations.NullMarked;
