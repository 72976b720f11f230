/** Batch Shipyard's {@code pool.yaml}, read as Shipyard reads it, faults included. */
@NullMarked
package io.github.xpusim.internal.policies.azure.shipyard;

import org.jspecify.annotations.NullMarked;
