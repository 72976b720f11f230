/** Reads Slurm's accounting exports and inventories, and logs in the Standard Workload Format. */
@NullMarked
package io.github.xpusim.internal.formats.slurm;

import org.jspecify.annotations.NullMarked;
