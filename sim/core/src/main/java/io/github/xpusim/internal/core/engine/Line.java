package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.index.WantTree;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The waiting jobs of one shape. If the first does not fit, none does. */
final class Line {
  final NavigableSet<Ticket> tickets;

  /** While it is known to fit nowhere: its entry for each of the shape's candidates. */
  @Nullable List<WantTree.Entry<Ticket>> parked;

  Line(Comparator<Ticket> order) {
    tickets = new TreeSet<>(order);
  }

  @Nullable Ticket head() {
    return tickets.isEmpty() ? null : tickets.first();
  }
}
