/** The results folder: its names, its manifest, and how it is written. */
@NullMarked
package io.github.xpusim.internal.formats.results;

import org.jspecify.annotations.NullMarked;
