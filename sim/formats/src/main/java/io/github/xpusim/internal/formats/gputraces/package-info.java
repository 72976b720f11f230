/** The public GPU cluster traces: Alibaba's PAI and gpu-v2025, Philly, Helios and Acme. */
@NullMarked
package io.github.xpusim.internal.formats.gputraces;

import org.jspecify.annotations.NullMarked;
