package io.github.xpusim.spi;

import java.util.List;

/**
 * The cards that a claim gets on one node. It is immutable, and a node's bookings may be removed in
 * any order.
 *
 * @param <L> the ledger of its {@link Rules}
 */
public interface Booking<L> {
  /** What it comes to on the physical cards, in the order that they were picked. */
  List<Share> shares();

  /** The ledger that it was fitted on, with this booking in it. */
  L addTo(L ledger);

  /** A later ledger of the same node, without this booking. */
  L removeFrom(L ledger);

  /** What it counts against its claim's {@link Quota}. */
  default Totals totals() {
    return Totals.ZERO;
  }
}
