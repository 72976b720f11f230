package io.github.xpusim.spi;

import io.github.xpusim.model.Node;
import java.util.List;

/**
 * Decides where requests go. It holds no mutable state, and is shared between threads.
 *
 * <p>Most allocators have one set of {@link Rules} for all nodes. Scores are compared only among
 * nodes under the same rules; between the winners of different rules, the tie rule decides.
 */
public interface Allocator {
  /** The rules that govern this node. The answer may depend on its cards alone. */
  Rules<?> rulesFor(Node node);

  /** The ways of writing pods that it takes as written, under its settings. */
  default List<PodDialect> dialects() {
    return List.of();
  }

  /**
   * Looks over the cluster before any run, to tell the user what it will make of it.
   *
   * @throws InputException if its settings cannot serve these nodes
   */
  default void review(List<Node> nodes, Notes notes) {}
}
