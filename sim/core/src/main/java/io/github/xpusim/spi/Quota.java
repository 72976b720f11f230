package io.github.xpusim.spi;

import org.jspecify.annotations.Nullable;

/** A limit on what the bookings of one namespace may come to, as it bears on one {@link Claim}. */
public interface Quota<L> {
  /** The engine sums the {@link Booking#totals} of all claims whose quotas have the same name. */
  String namespace();

  /**
   * Why a job that arrives while the namespace uses this much is rejected; null if it is admitted.
   */
  @Nullable String rejection(Totals used);

  /**
   * Takes the place of {@link Claim#fit} while the namespace uses this much. With nothing used, the
   * two agree. The claim's need and ranking hold for it too.
   */
  Outcome<Booking<L>> fit(L ledger, Totals used);
}
