/** From YAML to trees with line numbers, and from trees to settings records. */
@NullMarked
package io.github.xpusim.internal.formats.settings;

import org.jspecify.annotations.NullMarked;
