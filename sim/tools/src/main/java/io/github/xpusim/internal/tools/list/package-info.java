/** What {@code xpusim list} prints, made from the settings records and the catalogue. */
@NullMarked
package io.github.xpusim.internal.tools.list;

import org.jspecify.annotations.NullMarked;
