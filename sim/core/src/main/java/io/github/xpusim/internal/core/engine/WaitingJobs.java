package io.github.xpusim.internal.core.engine;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.spi.Backlog;
import io.github.xpusim.spi.QueuePolicy;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The backlog, as its queue's policy sees it. */
final class WaitingJobs implements Backlog {

  /** Takes over the jobs that leave. */
  interface Exit {
    void start(Ticket ticket, Placement<?> placement);

    void drop(Ticket ticket, String reason);
  }

  private final QueuePolicy policy;
  private final Comparator<Ticket> order;
  private final NavigableSet<Ticket> tickets;
  private final NodeSearch search;
  private final NodeWindow window;
  private final FitFinder finder;
  private final @Nullable Retries retries;
  private final Exit exit;
  private boolean noneFits;
  private long nowMs;

  WaitingJobs(Fleet fleet, RunSetup setup, Exit exit) {
    this.policy = setup.queue();
    this.order = Ticket.order(policy);
    this.tickets = new TreeSet<>(order);
    this.search = new NodeSearch(fleet, setup.site());
    this.window = new NodeWindow(fleet, search, policy.nodesToFind(fleet.hosts().size()));
    this.finder =
        setup.site().engine() == Engine.EXHAUSTIVE
            ? FitFinder.exhaustive(tickets, search)
            : new IndexedFitFinder(fleet, search, order);
    this.retries = policy.retryDelayMs() > 0 ? new Retries(policy.retryDelayMs(), order) : null;
    this.exit = exit;
  }

  /**
   * Runs one scheduling pass, and gives the time of the next that no other event would bring about.
   */
  long schedule(long timeMs) {
    nowMs = timeMs;
    policy.schedule(this);
    if (retries == null) {
      return Execution.NEVER;
    }
    noneFits = finder.earliest() == null;
    return noneFits ? Execution.NEVER : retries.nextTurnMs(nowMs);
  }

  void add(Ticket ticket) {
    tickets.add(ticket);
    Line line = ticket.shape.line;
    if (line == null) {
      line = new Line(order);
      ticket.shape.line = line;
    }
    Ticket head = line.head();
    line.tickets.add(ticket);
    if (line.head() == ticket) {
      finder.headChanged(line, head, ticket);
    }
    if (retries != null) {
      retries.add(ticket);
    }
    noneFits = false;
  }

  /** The placement has been committed or released. */
  void changed(Placement<?> placement) {
    finder.hostChanged(placement.host());
    if (placement.account() != null) {
      finder.accountChanged(placement.account());
    }
    noneFits = false;
  }

  /** In the queue's order. */
  NavigableSet<Ticket> tickets() {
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
      start(tickets.first(), window.persist(tickets.first(), placement));
    }
    return placement != null;
  }

  @Override
  public boolean startFirstThatFits() {
    if (retries != null) {
      return startNextDue(retries);
    }
    FitFinder.Match match = finder.earliest();
    if (match != null) {
      start(match.ticket(), window.persist(match.ticket(), match.placement()));
    }
    noneFits = match == null;
    return match != null;
  }

  private boolean startNextDue(Retries turns) {
    for (Ticket ticket = turns.nextDue(nowMs); ticket != null; ticket = turns.nextDue(nowMs)) {
      Placement<?> anywhere = search.best(ticket);
      Placement<?> placement = anywhere == null ? null : window.narrow(ticket, anywhere);
      if (placement != null) {
        start(ticket, placement);
        return true;
      }
    }
    return false;
  }

  @Override
  public void dropFirst(String reason) {
    Ticket first = tickets.first();
    remove(first);
    exit.drop(first, reason);
  }

  private void start(Ticket ticket, Placement<?> placement) {
    remove(ticket);
    exit.start(ticket, placement);
  }

  private void remove(Ticket ticket) {
    tickets.remove(ticket);
    ticket.waiting = false;
    Line line = requireNonNull(ticket.shape.line);
    boolean wasHead = line.head() == ticket;
    line.tickets.remove(ticket);
    if (wasHead) {
      finder.headChanged(line, ticket, line.head());
    }
    if (line.tickets.isEmpty()) {
      ticket.shape.line = null;
    }
    if (retries != null) {
      retries.remove(ticket);
    }
  }
}
