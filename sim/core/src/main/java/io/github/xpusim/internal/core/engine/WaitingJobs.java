package io.github.xpusim.internal.core.engine;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.spi.Backlog;
import java.util.Collection;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The backlog, as its queue's policy sees it. */
final class WaitingJobs implements Backlog {

  /** Takes over the jobs that leave. */
  interface Exit {
    void start(Ticket ticket, Placement<?> placement);

    void drop(Ticket ticket, String reason);
  }

  private final Comparator<Ticket> order;
  private final NavigableSet<Ticket> tickets;
  private final NodeSearch search;
  private final FitFinder finder;
  private final Exit exit;
  private boolean noneFits;

  WaitingJobs(Fleet fleet, RunSetup setup, Exit exit) {
    this.order = Ticket.order(setup.queue());
    this.tickets = new TreeSet<>(order);
    this.search = new NodeSearch(fleet, setup);
    this.finder =
        setup.engine() == Engine.EXHAUSTIVE
            ? FitFinder.exhaustive(tickets, search)
            : new IndexedFitFinder(fleet, search, order);
    this.exit = exit;
  }

  void add(Ticket ticket) {
    tickets.add(ticket);
    Line line = ticket.shape.line;
    if (line == null) {
      line = new Line(order);
      ticket.shape.line = line;
    }
    Ticket head = line.tickets.peek();
    line.tickets.add(ticket);
    if (line.tickets.peek() == ticket) {
      finder.headChanged(line, head, ticket);
    }
    noneFits = false;
  }

  void hostChanged(Host host) {
    finder.hostChanged(host);
    noneFits = false;
  }

  /** In the queue's order. */
  Collection<Ticket> tickets() {
    return tickets;
  }

  /** Whether the last pass established that no waiting job fits. */
  boolean knownThatNoneFits() {
    return noneFits || tickets.isEmpty();
  }

  @Override
  public boolean isEmpty() {
    return tickets.isEmpty();
  }

  @Override
  public boolean startFirst() {
    Placement<?> placement = tickets.isEmpty() ? null : search.best(tickets.first());
    if (placement != null) {
      exit.start(remove(tickets.first()), placement);
    }
    return placement != null;
  }

  @Override
  public boolean startFirstThatFits() {
    FitFinder.Match match = finder.earliest();
    if (match != null) {
      exit.start(remove(match.ticket()), match.placement());
    }
    noneFits = match == null;
    return match != null;
  }

  @Override
  public void dropFirst(String reason) {
    exit.drop(remove(tickets.first()), reason);
  }

  /** Takes out a job that heads its line. */
  private Ticket remove(Ticket ticket) {
    tickets.remove(ticket);
    ticket.waiting = false;
    Line line = requireNonNull(ticket.shape.line);
    line.tickets.remove();
    finder.headChanged(line, ticket, line.tickets.peek());
    if (line.tickets.isEmpty()) {
      ticket.shape.line = null;
    }
    return ticket;
  }
}
