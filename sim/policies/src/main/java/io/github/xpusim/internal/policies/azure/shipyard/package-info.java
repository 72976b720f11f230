/** Batch Shipyard's {@code pool.yaml}, after {@code spec/shipyard-pool.md}, faults included. */
@NullMarked
package io.github.xpusim.internal.policies.azure.shipyard;

import org.jspecify.annotations.NullMarked;
