/**
 * The one place where tables are read: traces, node lists and whatever else has a header and rows.
 */
@NullMarked
package io.github.xpusim.internal.formats.table;

import org.jspecify.annotations.NullMarked;
