package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.quota.Account;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the waiting jobs that fit now. Of the jobs of one shape, only the first is named. */
interface FitFinder {
  /** A job and where its replicas would go. */
  record Match(Ticket ticket, List<Placement<?>> placements) {}

  @Nullable Match earliest();

  /** In the queue's order. */
  List<Ticket> all();

  /** The first job of a shape's line is another; null means that the line was or is empty. */
  default void headChanged(Line line, @Nullable Ticket before, @Nullable Ticket after) {}

  default void hostChanged(Host host) {}

  default void accountChanged(Account account) {}

  /** Every job has left the queue, and may come back in another order. */
  default void emptied() {}

  /** Tries the jobs in order. */
  record Exhaustive(Collection<Ticket> waiting, Placer placer) implements FitFinder {
    @Override
    public @Nullable Match earliest() {
      Set<Shape> tried = new HashSet<>();
      for (Ticket ticket : waiting) {
        List<Placement<?>> found =
            tried.add(ticket.shape) ? placer.find(ticket, Placer.Gate.OPEN) : null;
        if (found != null) {
          return new Match(ticket, found);
        }
      }
      return null;
    }

    @Override
    public List<Ticket> all() {
      Set<Shape> tried = new HashSet<>();
      return waiting.stream()
          .filter(
              ticket -> tried.add(ticket.shape) && placer.find(ticket, Placer.Gate.OPEN) != null)
          .toList();
    }
  }
}
