/**
 * The six policies that Weng et al. compare in "Beware of Fragmentation: Scheduling GPU-Sharing
 * Workloads with Fragmentation Gradient Descent" (USENIX ATC 2023). Their scores are whole numbers
 * and often tie, so the truncation and the fixed ranks that break ties are part of each.
 */
@NullMarked
package io.github.xpusim.internal.policies.research;

import org.jspecify.annotations.NullMarked;
