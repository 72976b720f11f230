package io.github.xpusim.internal.formats.cluster;

import io.github.xpusim.internal.formats.kubectl.Dump;
import io.github.xpusim.model.Node;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.Setting;
import io.github.xpusim.spi.Tree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The nodes: those of the inventory, then those of each pool in turn. */
public record ClusterSpec(
    Tree source,
    @Setting("a file that lists nodes") @Nullable InventorySpec inventory,
    @Setting(value = "what becomes of the pods in a kubectl dump", fallback = "keep")
        PodFate runningPods,
    @Setting(value = "sets of alike nodes, by name", fallback = "{}") Map<String, PoolSpec> pools,
    @Setting(value = "changes to some of the nodes, made in order", fallback = "[]")
        List<OverrideSpec> overrides) {

  /** What becomes of the pods in a dump. */
  public enum PodFate {
    KEEP,
    RESCHEDULE,
    IGNORE
  }

  public ClusterSpec {
    if (inventory == null && pools.isEmpty()) {
      throw source.error(
          "add 'pools' or an 'inventory', such as pools: {a100: {count: 4, devices: [{model: A100-80G, count: 8}]}}");
    }
  }

  public Cluster build(Catalogue catalogue, Inventories inventories, Notes notes) {
    if (inventory == null) {
      return described(List.of(), catalogue, notes);
    }
    Path file = inventories.files().resolve(inventory.file());
    Optional<Dump> dump = inventories.dump(file);
    if (dump.isEmpty()) {
      return described(
          new OpenbNodes(inventory, catalogue, notes).read(inventories.files()), catalogue, notes);
    }
    DumpNodes dumped = new DumpNodes(dump.get(), catalogue, notes);
    List<Node> nodes = complete(dumped.select(inventory, file), catalogue, notes);
    dumped.review(nodes);
    return new Cluster(
        nodes, new Residents(dump.get(), nodes, runningPods, inventories).read(catalogue, notes));
  }

  private Cluster described(List<Node> listed, Catalogue catalogue, Notes notes) {
    if (!source.get("running_pods").isAbsent()) {
      notes.warn("cluster.running_pods has no effect: only a kubectl dump has running pods.");
    }
    return new Cluster(complete(listed, catalogue, notes), RunningPods.NONE);
  }

  /** The inventory's nodes and the pools', after the overrides. */
  private List<Node> complete(List<Node> listed, Catalogue catalogue, Notes notes) {
    List<Node> nodes = new ArrayList<>(listed);
    pools.forEach((name, pool) -> pool.addTo(nodes, name, catalogue, notes));
    Set<String> names = new HashSet<>();
    for (Node node : nodes) {
      if (!names.add(node.name())) {
        throw source
            .get("pools", node.pool())
            .error("makes a second node called " + node.name() + "; rename the pool");
      }
    }
    overrides.forEach(override -> override.applyTo(nodes, catalogue, notes));
    return List.copyOf(nodes);
  }
}
