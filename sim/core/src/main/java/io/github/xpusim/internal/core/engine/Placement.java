package io.github.xpusim.internal.core.engine;

import io.github.xpusim.spi.Booking;

/** A booking that a host would grant now. Nothing is taken until it is committed. */
record Placement<L>(Candidate<L> candidate, Host host, Booking<L> booking) {

  /** Valid until the host changes. */
  double score() {
    return candidate.claim.score(candidate.group.ledger(host), booking);
  }

  void commit() {
    candidate.group.update(host, booking.addTo(candidate.group.ledger(host)));
  }

  void release() {
    candidate.group.update(host, booking.removeFrom(candidate.group.ledger(host)));
  }
}
