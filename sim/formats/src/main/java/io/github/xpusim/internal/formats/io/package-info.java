/** Opening the user's files, and the plumbing of large ones. */
@NullMarked
package io.github.xpusim.internal.formats.io;

import org.jspecify.annotations.NullMarked;
