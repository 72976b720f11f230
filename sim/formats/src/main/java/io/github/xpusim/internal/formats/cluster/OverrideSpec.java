package io.github.xpusim.internal.formats.cluster;

import io.github.xpusim.model.Node;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.Setting;
import io.github.xpusim.spi.Tree;
import java.util.List;

/** A change to the nodes that match. */
public record OverrideSpec(
    Tree source,
    @Setting(value = "which nodes, by model, vendor, pool, nodes or labels", fallback = "{}")
        Tree where,
    @Setting("what to change") NodeChange set) {

  void applyTo(List<Node> nodes, Catalogue catalogue, Notes notes) {
    List<Node> chosen = nodes.stream().filter(NodeFilter.of(where)).toList();
    if (chosen.isEmpty()) {
      notes.warn(
          source.location()
              + ": this override matches no node, so it has no effect; check its 'where'.");
    }
    set.applyTo(chosen, catalogue, notes).forEach(node -> nodes.set(node.position(), node));
  }
}
