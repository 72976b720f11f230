package io.github.xpusim.internal.core.fragmentation;

import io.github.xpusim.model.Node;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The shapes against which fragmentation is measured, for each vendor. Safe to share between runs.
 */
public final class PopularShapes {
  private final ShapeCensus census;
  private final Map<String, List<PopularShape>> byVendor = new ConcurrentHashMap<>();

  /** The census must not change afterwards. */
  public PopularShapes(ShapeCensus census) {
    this.census = census;
  }

  /**
   * The measure for nodes with the cards and the labels of this one.
   *
   * @param plain whether to try each shape in turn, with no index
   */
  public Fragmentation on(Node node, boolean plain) {
    List<PopularShape> shapes = byVendor.computeIfAbsent(node.vendor(), census::popular);
    if (shapes.isEmpty()) {
      return state -> Fragmentation.Parts.NONE;
    }
    if (node.devices().isEmpty()) {
      return new CpuFragmentation(shapes);
    }
    return plain ? new PlainFragmentation(shapes, node) : new MaskedFragmentation(shapes, node);
  }
}
