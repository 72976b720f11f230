package io.github.xpusim.internal.policies.hami.v29;

import io.github.xpusim.internal.policies.hami.Ledger;
import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Outcome;
import io.github.xpusim.spi.Quota;
import io.github.xpusim.spi.Ranking;
import io.github.xpusim.spi.Totals;
import org.jspecify.annotations.Nullable;

/**
 * A job without cards in a namespace with a quota. The webhook refuses even this while the
 * namespace is over it.
 */
record Unbooked(Claim<Ledger> plain, NamespaceQuota limits)
    implements Claim<Ledger>, Quota<Ledger> {
  @Override
  public Outcome<Booking<Ledger>> fit(Ledger ledger) {
    return plain.fit(ledger);
  }

  @Override
  public Outcome<Booking<Ledger>> fit(Ledger ledger, Totals used) {
    return plain.fit(ledger);
  }

  @Override
  public double score(Ledger ledger, Booking<Ledger> booking) {
    return plain.score(ledger, booking);
  }

  @Override
  public @Nullable Ranking<Ledger> ranking() {
    return plain.ranking();
  }

  @Override
  public Quota<Ledger> quota() {
    return this;
  }

  @Override
  public String namespace() {
    return limits.namespace();
  }

  @Override
  public @Nullable String rejection(Totals used) {
    return limits.rejection(used);
  }
}
