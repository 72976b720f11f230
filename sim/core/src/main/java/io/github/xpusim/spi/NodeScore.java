package io.github.xpusim.spi;

import io.github.xpusim.model.Request;
import java.util.Set;

/** How good a node is for a request that fits on it. See {@link Allocator#scoredBy}. */
@FunctionalInterface
public interface NodeScore {
  /**
   * The highest wins, and the scenario's tie rule chooses among equals. It is called from many
   * threads and for placements that never happen, so it must depend on its arguments alone.
   *
   * @param after the same node with the request on the cards that the allocator picked
   */
  double of(Request request, NodeUse before, NodeUse after);

  /** The keys of the node labels and annotations that it reads. Others may have been dropped. */
  default Set<String> labelsRead() {
    return Set.of();
  }
}
