package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.random.Draws;
import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Registration;
import io.github.xpusim.model.Taint;
import io.github.xpusim.spi.Rules;
import io.github.xpusim.spi.Ties;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The cluster's nodes during a run, in groups of those that no job or allocator can tell apart. */
final class Fleet {
  private record Card(DeviceModel model, int numa, Registration registration) {}

  private record Likeness(
      int realm,
      long cpuMilli,
      long memoryBytes,
      List<Card> cards,
      Map<String, String> labels,
      List<Taint> taints,
      boolean observed) {}

  private final List<Host> hosts = new ArrayList<>();
  private final List<NodeGroup<?>> groups = new ArrayList<>();
  private final IdentityHashMap<Rules<?>, Integer> realms = new IdentityHashMap<>();

  /**
   * Registers every node with its allocator.
   *
   * @param selectorKeys the labels that jobs select nodes by
   */
  Fleet(RunSetup setup, Set<String> selectorKeys) {
    Map<Likeness, NodeGroup<?>> known = new HashMap<>();
    Set<String> labelKeys = new HashSet<>(selectorKeys);
    labelKeys.addAll(setup.allocator().labelsRead());
    for (Node node : setup.nodes()) {
      Rules<?> rules = setup.allocator().rulesFor(node);
      int realm = realms.computeIfAbsent(rules, unused -> realms.size());
      NodeGroup<?> group =
          setup.engine() == Engine.EXHAUSTIVE
              ? newGroup(rules, realm)
              : known.computeIfAbsent(
                  likeness(node, realm, labelKeys), unused -> newGroup(rules, realm));
      // Distinct keys give distinct draws, so ranks never tie.
      long rank =
          setup.ties() == Ties.RANK
              ? Draws.bits(setup.seed(), "rank", node.position())
              : node.position();
      hosts.add(group.add(node, rank));
    }
  }

  private NodeGroup<?> newGroup(Rules<?> rules, int realm) {
    NodeGroup<?> group = new NodeGroup<>(groups.size(), rules, realm);
    groups.add(group);
    return group;
  }

  private static Likeness likeness(Node node, int realm, Set<String> selectorKeys) {
    Map<String, String> labels = new HashMap<>(node.labels());
    labels.keySet().retainAll(selectorKeys);
    List<Card> cards =
        node.devices().stream()
            .map(device -> new Card(device.model(), device.numa(), device.registration()))
            .toList();
    return new Likeness(
        realm, node.cpuMilli(), node.memoryBytes(), cards, labels, node.taints(), node.observed());
  }

  /** In cluster order. */
  List<Host> hosts() {
    return hosts;
  }

  List<NodeGroup<?>> groups() {
    return groups;
  }

  int realms() {
    return realms.size();
  }
}
