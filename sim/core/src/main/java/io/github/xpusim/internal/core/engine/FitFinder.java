package io.github.xpusim.internal.core.engine;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the earliest waiting job that fits some node. */
interface FitFinder {

  /** A job and where it would go. */
  record Match(Ticket ticket, Placement<?> placement) {}

  @Nullable Match earliest();

  /** The first job of a shape's line is another; null means that the line was or is empty. */
  default void headChanged(Line line, @Nullable Ticket before, @Nullable Ticket after) {}

  default void hostChanged(Host host) {}

  default void accountChanged(Account account) {}

  /** Tries the jobs in order. */
  static FitFinder exhaustive(Collection<Ticket> waiting, NodeSearch search) {
    return () -> {
      Set<Shape> refused = new HashSet<>();
      for (Ticket ticket : waiting) {
        Placement<?> placement = refused.add(ticket.shape) ? search.best(ticket) : null;
        if (placement != null) {
          return new Match(ticket, placement);
        }
      }
      return null;
    };
  }
}
