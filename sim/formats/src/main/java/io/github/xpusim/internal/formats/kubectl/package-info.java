/**
 * What {@code kubectl get nodes,pods} prints, read as a stream and cut down to what a scheduler
 * sees.
 */
@NullMarked
package io.github.xpusim.internal.formats.kubectl;

import org.jspecify.annotations.NullMarked;
