/** From a results folder to a comparison for the terminal, charts and one self-contained page. */
@NullMarked
package io.github.xpusim.internal.report;

import org.jspecify.annotations.NullMarked;
