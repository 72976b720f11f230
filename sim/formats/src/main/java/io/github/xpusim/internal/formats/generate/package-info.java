/**
 * Synthetic workloads: users, classes of job, and a daily and weekly rhythm. Every draw is keyed,
 * so changing one setting leaves the other draws as they were.
 */
@NullMarked
package io.github.xpusim.internal.formats.generate;

import org.jspecify.annotations.NullMarked;
