package io.github.xpusim.internal.core.engine;

import io.github.xpusim.spi.Totals;

/** What the bookings of one namespace with a quota come to. */
final class Account {
  Totals used = Totals.ZERO;
}
