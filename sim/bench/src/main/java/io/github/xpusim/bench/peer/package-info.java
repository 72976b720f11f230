/**
 * The peer that xpusim is timed against. It links to CloudSim Plus, which is under the GPL, so
 * nothing that is shipped may use it.
 */
@NullMarked
package io.github.xpusim.bench.peer;

import org.jspecify.annotations.NullMarked;
