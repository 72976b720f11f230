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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The cluster's nodes during a run, in groups of those that no job or allocator can tell apart. */
final class Fleet {
  private record Card(DeviceModel model, int numa, Registration registration) {}

  private record Likeness(
      int realm,
      long cpuMilli,
      long memoryBytes,
      List<Card> cards,
      Map<String, String> labels,
      Map<String, String> annotations,
      List<Taint> taints,
      boolean observed) {}

  private final List<Host> hosts = new ArrayList<>();
  private final List<NodeGroup<?>> groups = new ArrayList<>();
  private final Map<String, Account> accounts = new HashMap<>();
  private final IdentityHashMap<Rules<?>, Integer> realms = new IdentityHashMap<>();

  /**
   * Registers every node with its allocator.
   *
   * @param selectorKeys the labels that jobs select nodes by
   */
  Fleet(Site site, Set<String> selectorKeys) {
    Map<Likeness, NodeGroup<?>> known = new HashMap<>();
    Set<String> labelKeys = new HashSet<>(selectorKeys);
    labelKeys.addAll(site.allocator().labelsRead());
    site.moving(0).forEach(job -> labelKeys.addAll(job.request().nodeSelector().keySet()));
    for (Node node : site.nodes()) {
      Rules<?> rules = site.allocator().rulesFor(node);
      int realm = realms.computeIfAbsent(rules, unused -> realms.size());
      NodeGroup<?> group =
          site.engine() == Engine.EXHAUSTIVE
              ? newGroup(rules, realm)
              : known.computeIfAbsent(
                  likeness(node, realm, labelKeys), unused -> newGroup(rules, realm));
      // Distinct keys give distinct draws, so ranks never tie.
      long rank =
          site.ties() == Ties.RANK
              ? Draws.bits(site.seed(), "rank", node.position())
              : node.position();
      hosts.add(group.add(node, rank));
    }
  }

  private NodeGroup<?> newGroup(Rules<?> rules, int realm) {
    NodeGroup<?> group = new NodeGroup<>(groups.size(), rules, realm);
    groups.add(group);
    return group;
  }

  private static Likeness likeness(Node node, int realm, Set<String> keys) {

    List<Card> cards =
        node.devices().stream()
            .map(device -> new Card(device.model(), device.numa(), device.registration()))
            .toList();
    return new Likeness(
        realm,
        node.cpuMilli(),
        node.memoryBytes(),
        cards,
        only(keys, node::label),
        only(keys, node.annotations()::get),
        node.taints(),
        node.observed());
  }

  private static Map<String, String> only(
      Set<String> keys, Function<String, @Nullable String> values) {
    Map<String, String> kept = new HashMap<>();
    keys.forEach(key -> kept.compute(key, (same, none) -> values.apply(key)));
    return kept;
  }

  Account account(String namespace) {
    return accounts.computeIfAbsent(namespace, unused -> new Account());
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
