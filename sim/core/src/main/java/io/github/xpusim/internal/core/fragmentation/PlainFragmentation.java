package io.github.xpusim.internal.core.fragmentation;

import io.github.xpusim.internal.core.physical.PhysicalCard;
import io.github.xpusim.internal.core.physical.PhysicalNode;
import io.github.xpusim.model.Node;
import java.util.List;

/** The measure as it is defined: each shape against each card. */
final class PlainFragmentation implements Fragmentation {
  private final List<PopularShape> shapes;
  private final boolean[][] couldUse;

  PlainFragmentation(List<PopularShape> shapes, Node node) {
    this.shapes = shapes;
    this.couldUse = new boolean[shapes.size()][node.devices().size()];
    for (int s = 0; s < shapes.size(); s++) {
      for (int card = 0; card < node.devices().size(); card++) {
        couldUse[s][card] = shapes.get(s).couldUse(node, card);
      }
    }
  }

  @Override
  public Parts of(PhysicalNode node) {
    long slivers = 0;
    long host = 0;
    long model = 0;
    long weight = 0;
    for (int s = 0; s < shapes.size(); s++) {
      PopularShape shape = shapes.get(s);
      int usable = 0;
      for (int card = 0; card < node.cards(); card++) {
        usable += couldUse[s][card] && hasRoom(shape, node.card(card)) ? 1 : 0;
      }
      for (int card = 0; card < node.cards(); card++) {
        long amount = shape.weight() * node.card(card).freeShare();
        if (!couldUse[s][card]) {
          model += amount;
        } else if (usable < shape.cards().count()) {
          slivers += amount;
        } else if (!node.hostHasRoom(shape.request())) {
          host += amount;
        } else if (!hasRoom(shape, node.card(card))) {
          slivers += amount;
        }
      }
      weight += shape.weight();
    }
    return Parts.weighted(slivers, host, model, weight);
  }

  private static boolean hasRoom(PopularShape shape, PhysicalCard card) {
    return shape.cards().bytesOn(card.model()) <= card.freeBytes()
        && shape.cards().compute() <= card.freeCompute();
  }
}
