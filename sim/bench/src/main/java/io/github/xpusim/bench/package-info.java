/** Times whole xpusim processes on seeded inputs, and holds them to the project's targets. */
@NullMarked
package io.github.xpusim.bench;

import org.jspecify.annotations.NullMarked;
