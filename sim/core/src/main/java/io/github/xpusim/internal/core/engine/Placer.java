package io.github.xpusim.internal.core.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the nodes of all of a job's replicas, one replica at a time, or of none. */
final class Placer {
  /** A further condition on where a replica may go. */
  @FunctionalInterface
  interface Gate {
    Gate OPEN = (next, earlier) -> true;

    /** The gang's {@code earlier} replicas are on their nodes, on trial. */
    boolean allows(Placement<?> next, List<Placement<?>> earlier);
  }

  private final NodeSearch search;
  private final NodeWindow window;
  private final Headcount headcount;

  Placer(Fleet fleet, RunSetup setup) {
    search = new NodeSearch(fleet, setup.site());
    window = new NodeWindow(fleet, search, setup.queue());
    headcount = new Headcount(fleet);
  }

  /** Where it would go now if every node were seen; null if it does not fit or a quota holds it. */
  @Nullable List<Placement<?>> find(Ticket ticket, Gate gate) {
    Shape shape = ticket.shape;
    if (shape.isHeld()) {
      return null;
    }
    if (!shape.isGang()) {
      Placement<?> placement = search.best(ticket, alone(gate));
      return placement == null ? null : List.of(placement);
    }
    if (!headcount.fits(shape)) {
      return null;
    }
    // The first replica's best node names the model; if the gang does not fit, that model is out.
    Set<String> tried = new HashSet<>();
    while (true) {
      Placement<?> first =
          search.best(
              ticket,
              next ->
                  next.model() != null
                      && !tried.contains(next.model())
                      && gate.allows(next, List.of()));
      if (first == null) {
        return null;
      }
      String model = requireNonNull(first.model());
      List<Placement<?>> gang = gangOn(model, ticket, gate, false);
      if (gang != null) {
        return gang;
      }
      tried.add(model);
    }
  }

  /** Where a job that fits goes when the scheduler sees only a window of the nodes. */
  List<Placement<?>> throughWindow(Ticket ticket, List<Placement<?>> anywhere) {
    if (window.seesAll()) {
      return anywhere;
    }
    if (!ticket.shape.isGang()) {
      return List.of(window.persist(ticket, NodeSearch.ANY));
    }
    String model = requireNonNull(anywhere.get(0).model());
    return Objects.requireNonNullElse(gangOn(model, ticket, Gate.OPEN, true), anywhere);
  }

  /** The same for a single try, whose window may hold no node that fits. */
  @Nullable List<Placement<?>> throughNextWindow(Ticket ticket, List<Placement<?>> anywhere) {
    if (window.seesAll() || ticket.shape.isGang()) {
      return throughWindow(ticket, anywhere);
    }
    Placement<?> placement = window.narrow(ticket, NodeSearch.ANY);
    return placement == null ? null : List.of(placement);
  }

  /** The best node for one replica, whatever the quotas say. */
  @Nullable Placement<?> one(Ticket ticket, Predicate<Placement<?>> filter) {
    return search.best(ticket, filter);
  }

  private @Nullable List<Placement<?>> gangOn(
      String model, Ticket ticket, Gate gate, boolean windowed) {
    List<Placement<?>> placed = new ArrayList<>();
    Predicate<Placement<?>> filter =
        next -> model.equals(next.model()) && gate.allows(next, placed);
    try (Trial trial = new Trial()) {
      while (placed.size() < ticket.shape.gang.replicas()) {
        Placement<?> next = search.best(ticket, filter);
        if (next == null) {
          return null;
        }
        next = windowed ? window.persist(ticket, filter) : next;
        trial.add(next, ticket.shape);
        placed.add(next);
      }
    }
    return placed;
  }

  private static Predicate<Placement<?>> alone(Gate gate) {
    return gate == Gate.OPEN ? NodeSearch.ANY : next -> gate.allows(next, List.of());
  }
}
