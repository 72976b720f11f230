package io.github.xpusim.internal.formats.cluster;

import io.github.xpusim.internal.policies.Vendors;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Registration;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.Tree;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The nodes of a scenario, and the pods that they start with. */
public record Cluster(List<Node> nodes, RunningPods runningPods) {
  /** The allocators' settings that stand in for what NVIDIA's device plugin registers. */
  private static final Map<String, Function<Registration, @Nullable Integer>> REGISTERED =
      new TreeMap<>(
          Map.of(
              "split_count", Registration::split,
              "memory_scaling", Registration::memoryMib,
              "core_scaling", Registration::cores));

  /** Warns of settings that a policy varies in vain, lest they seem to make no difference. */
  public void review(Tree allocator, Notes notes) {
    REGISTERED.forEach(
        (key, figure) -> {
          if (!allocator.get(key).isAbsent()
              && nodes.stream()
                  .filter(node -> node.observed() && node.vendor().equals(Vendors.NVIDIA))
                  .flatMap(node -> node.devices().stream())
                  .anyMatch(card -> figure.apply(card.registration()) != null)) {
            notes.warn(
                "The allocator's "
                    + key
                    + " does not change the cards that the dump registers; to change them, set"
                    + " 'devices' in cluster.overrides.");
          }
        });
  }
}
