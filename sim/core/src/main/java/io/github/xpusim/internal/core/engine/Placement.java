package io.github.xpusim.internal.core.engine;

import io.github.xpusim.spi.Booking;
import org.jspecify.annotations.Nullable;

/**
 * A booking on a host. Nothing is taken until it is committed.
 *
 * @param account what it is charged to, if its namespace has a quota
 */
record Placement<L>(NodeGroup<L> group, Host host, Booking<L> booking, @Nullable Account account) {

  void commit() {
    group.update(host, booking.addTo(group.ledger(host)));
    if (account != null) {
      account.used = account.used.plus(booking.totals());
    }
  }

  void release() {
    group.update(host, booking.removeFrom(group.ledger(host)));
    if (account != null) {
      account.used = account.used.minus(booking.totals());
    }
  }
}
