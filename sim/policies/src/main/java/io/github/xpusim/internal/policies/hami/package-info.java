/**
 * What the releases of HAMi's scheduler have in common: its books, scores, selectors and tables.
 * Each release's rules are in a package below this one.
 */
@NullMarked
package io.github.xpusim.internal.policies.hami;

import org.jspecify.annotations.NullMarked;
