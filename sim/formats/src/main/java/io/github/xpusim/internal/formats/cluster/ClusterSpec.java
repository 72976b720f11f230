package io.github.xpusim.internal.formats.cluster;

import io.github.xpusim.internal.formats.io.InputFiles;
import io.github.xpusim.model.Node;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.Setting;
import io.github.xpusim.spi.Tree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The nodes: those of the inventory, then those of each pool in turn. */
public record ClusterSpec(
    Tree source,
    @Setting("a file that lists nodes") @Nullable InventorySpec inventory,
    @Setting(value = "sets of alike nodes, by name", fallback = "{}") Map<String, PoolSpec> pools) {

  public ClusterSpec {
    if (inventory == null && pools.isEmpty()) {
      throw source.error(
          "add 'pools' or an 'inventory', such as pools: {a100: {count: 4, devices: [{model: A100-80G, count: 8}]}}");
    }
  }

  public List<Node> nodes(Catalogue catalogue, InputFiles files, Notes notes) {
    List<Node> nodes = new ArrayList<>();
    if (inventory != null) {
      nodes.addAll(new OpenbNodes(inventory, catalogue, notes).read(files));
    }
    pools.forEach((name, pool) -> pool.addTo(nodes, name, catalogue, notes));
    Set<String> names = new HashSet<>();
    for (Node node : nodes) {
      if (!names.add(node.name())) {
        throw source
            .get("pools", node.pool())
            .error("makes a second node called " + node.name() + "; rename the pool");
      }
    }
    return List.copyOf(nodes);
  }
}
