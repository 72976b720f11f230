package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.index.WantTree;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The waiting jobs of one shape. If the first does not fit, none does. */
final class Line {
  final PriorityQueue<Ticket> tickets;

  /** While it is known to fit nowhere: its entry for each of the shape's candidates. */
  @Nullable List<WantTree.Entry<Ticket>> parked;

  Line(Comparator<Ticket> order) {
    tickets = new PriorityQueue<>(1, order);
  }
}
