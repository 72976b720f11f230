package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.quota.Account;
import io.github.xpusim.spi.Totals;

/** What the bookings of one namespace with an allocator's quota come to. */
final class Namespace implements Account {
  Totals used = Totals.ZERO;
}
