/**
 * The extension points: allocators, queues and trace formats, and how they get their settings.
 * Public API.
 */
@NullMarked
package io.github.xpusim.spi;

import org.jspecify.annotations.NullMarked;
