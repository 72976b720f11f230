package io.github.xpusim.internal.core.engine.state;

import io.github.xpusim.internal.core.physical.FullCards;
import io.github.xpusim.internal.core.physical.Occupancy;
import io.github.xpusim.model.Job;
import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Share;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A booking on a host. Nothing is taken until it is committed.
 *
 * @param namespace what it is charged to, if its namespace has a quota
 */
public record Placement<L>(
    NodeGroup<L> group, Host host, Booking<L> booking, @Nullable NamespaceUsage namespace) {
  public void commit() {
    group.book(host, booking, true);
    if (namespace != null) {
      namespace.set(namespace.used().plus(booking.totals()));
    }
  }

  public void release() {
    group.book(host, booking, false);
    if (namespace != null) {
      namespace.set(namespace.used().minus(booking.totals()));
    }
  }

  /** Moves the job onto the host's physical ledger. */
  public Occupancy occupy(Job job, Occupancy.Occupant occupant) {
    FullCards known = group.fullCards(booking, job);
    return known != null
        ? new Occupancy(job, host.physical, known, occupant)
        : new Occupancy(job, host.physical, booking.shares(), occupant);
  }

  /** The positions of their nodes. */
  public static List<Integer> nodesOf(List<Placement<?>> placements) {
    return placements.size() == 1
        ? List.of(placements.get(0).host.position)
        : placements.stream().map(placement -> placement.host.position).toList();
  }

  /** The one model of its cards: empty if it has none, and null if they differ. */
  public @Nullable String model() {
    return modelOf(booking, host);
  }

  public static @Nullable String modelOf(Booking<?> booking, Host host) {
    String model = "";
    for (Share share : booking.shares()) {
      String name = host.node.devices().get(share.device()).model().name();
      if (!model.isEmpty() && !model.equals(name)) {
        return null;
      }
      model = name;
    }
    return model;
  }
}
