/** Where the pods of some manifests would land now, or why they would not. */
@NullMarked
package io.github.xpusim.internal.tools.fit;

import org.jspecify.annotations.NullMarked;
