package io.github.xpusim.internal.formats.results;

import io.github.xpusim.model.Device;
import io.github.xpusim.model.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sums up a cluster by pool and model of card. */
public final class FleetRows {
  private FleetRows() {}

  /** In cluster order. A node with several models counts as a node under its first alone. */
  public static List<Manifest.FleetRow> of(List<Node> nodes) {
    Map<List<String>, Manifest.FleetRow> rows = new LinkedHashMap<>();
    for (Node node : nodes) {
      List<Device> cards = node.devices();
      for (int i = 0; i < Math.max(1, cards.size()); i++) {
        String model = cards.isEmpty() ? "" : cards.get(i).model().name();
        rows.merge(
            List.of(node.pool(), model),
            new Manifest.FleetRow(
                node.pool(), node.vendor(), model, i == 0 ? 1 : 0, cards.isEmpty() ? 0 : 1),
            (a, b) ->
                new Manifest.FleetRow(
                    a.pool(), a.vendor(), model, a.nodes() + b.nodes(), a.cards() + b.cards()));
      }
    }
    return List.copyOf(rows.values());
  }
}
