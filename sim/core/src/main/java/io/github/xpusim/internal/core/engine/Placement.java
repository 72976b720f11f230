package io.github.xpusim.internal.core.engine;

import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Share;
import org.jspecify.annotations.Nullable;

/**
 * A booking on a host. Nothing is taken until it is committed.
 *
 * @param namespace what it is charged to, if its namespace has a quota
 */
record Placement<L>(
    NodeGroup<L> group, Host host, Booking<L> booking, @Nullable Namespace namespace) {
  void commit() {
    group.update(host, booking.addTo(group.ledger(host)));
    if (namespace != null) {
      namespace.used = namespace.used.plus(booking.totals());
    }
  }

  void release() {
    group.update(host, booking.removeFrom(group.ledger(host)));
    if (namespace != null) {
      namespace.used = namespace.used.minus(booking.totals());
    }
  }

  /** The one model of its cards: empty if it has none, and null if they differ. */
  @Nullable String model() {
    return modelOf(booking, host);
  }

  static @Nullable String modelOf(Booking<?> booking, Host host) {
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
