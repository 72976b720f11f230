package io.github.xpusim.internal.core.engine;

import io.github.xpusim.model.Request;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler that stops filtering once it has found enough nodes, and resumes there for the next
 * job. Its filters know hosts, labels and taints but not cards, so a window may hold no node that
 * fits.
 */
final class NodeWindow {
  private final List<Host> hosts;
  private final NodeSearch search;
  private final int size;
  private int next;

  NodeWindow(Fleet fleet, NodeSearch search, int size) {
    this.hosts = fleet.hosts();
    this.search = search;
    this.size = size;
  }

  /**
   * Where the job goes in the next window, or null.
   *
   * @param anywhere where it would go if every node were seen
   */
  @Nullable Placement<?> narrow(Ticket ticket, Placement<?> anywhere) {
    if (size >= hosts.size()) {
      return anywhere;
    }
    Request request = ticket.shape.request;
    List<Host> found = new ArrayList<>(size);
    for (int seen = 0; seen < hosts.size() && found.size() < size; seen++) {
      Host host = hosts.get(next);
      next = (next + 1) % hosts.size();
      if (host.physical.hostHasRoom(request) && request.mayUse(host.node)) {
        found.add(host);
      }
    }
    return search.bestAmong(ticket, found);
  }

  /** Where the job goes in the first window that has a place for it. */
  Placement<?> persist(Ticket ticket, Placement<?> anywhere) {
    Placement<?> placement = null;
    while (placement == null) {
      placement = narrow(ticket, anywhere);
    }
    return placement;
  }
}
