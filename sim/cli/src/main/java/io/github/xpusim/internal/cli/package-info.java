/** The commands. Results go to standard output; progress, warnings and errors to standard error. */
@NullMarked
package io.github.xpusim.internal.cli;

import org.jspecify.annotations.NullMarked;
