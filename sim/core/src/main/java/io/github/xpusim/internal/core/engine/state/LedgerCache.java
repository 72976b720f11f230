package io.github.xpusim.internal.core.engine.state;

import io.github.xpusim.internal.core.index.FreeCapacity;
import io.github.xpusim.internal.core.physical.FullCards;
import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Node;
import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Outcome;
import io.github.xpusim.spi.Rules;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the allocator's decisions for the nodes of one group that are in equal states. Nodes
 * with whole cards have few states, so nearly every question has been asked before. Shared cards
 * have too many, and the cache then switches itself off. See {@link Rules#copyTo}.
 */
final class LedgerCache<L> {
  /** It bounds the memory of all of a run's caches together. */
  static final int MOST_MISSES = 1 << 16;

  /** After so many misses, it must have had more hits than misses. */
  private static final int FREE_MISSES = 2048;

  /** A miss for a part of a card counts as so many, because many more are sure to follow. */
  private static final int SHARED_CARD_MISSES = 32;

  /** A sample takes as much memory as about so many misses. */
  private static final int MISSES_PER_SAMPLE = 16;

  /** One for all equal ledgers, with what is known about it. */
  static final class SharedLedger<L> {
    private final L ledger;
    private final FreeCapacity offer = new FreeCapacity();
    private final IdentityHashMap<Claim<L>, Outcome<Booking<L>>> fits = new IdentityHashMap<>(4);
    private final IdentityHashMap<Booking<L>, SharedLedger<L>> afterAdding =
        new IdentityHashMap<>(4);
    private final IdentityHashMap<Booking<L>, SharedLedger<L>> afterRemoving =
        new IdentityHashMap<>(4);

    private SharedLedger(L ledger, Rules<L> rules) {
      this.ledger = ledger;
      offer.close();
      rules.offer(ledger, offer);
    }

    L ledger() {
      return ledger;
    }

    FreeCapacity offer() {
      return offer;
    }
  }

  private final Rules<L> rules;
  private final long mostMisses;
  private final Map<L, SharedLedger<L>> ledgers = new HashMap<>();
  private final Map<Booking<L>, Booking<L>> bookings = new HashMap<>();
  private final IdentityHashMap<Booking<L>, Optional<FullCards>> samples = new IdentityHashMap<>();
  private long hits;
  private long misses;

  LedgerCache(Rules<L> rules, long mostMisses) {
    this.rules = rules;
    this.mostMisses = mostMisses;
  }

  /** Once it is off, its user drops it. */
  boolean isOff() {
    return misses > Math.min(mostMisses, FREE_MISSES + hits);
  }

  SharedLedger<L> share(L ledger) {
    return ledgers.computeIfAbsent(ledger, first -> new SharedLedger<>(first, rules));
  }

  Outcome<Booking<L>> fit(SharedLedger<L> state, Claim<L> claim) {
    Outcome<Booking<L>> outcome = state.fits.get(claim);
    if (outcome != null) {
      hits++;
      return outcome;
    }
    misses += claim.need().wholeCards() == 0 && claim.need().memory() >= 0 ? SHARED_CARD_MISSES : 1;
    outcome = claim.fit(state.ledger);
    if (outcome instanceof Outcome.Granted<Booking<L>> granted) {
      outcome = Outcome.of(bookings.computeIfAbsent(granted.value(), first -> first));
    }
    state.fits.put(claim, outcome);
    return outcome;
  }

  /** The state with the booking added, or else removed. */
  SharedLedger<L> after(SharedLedger<L> state, Booking<L> booking, boolean added) {
    IdentityHashMap<Booking<L>, SharedLedger<L>> known =
        added ? state.afterAdding : state.afterRemoving;
    SharedLedger<L> next = known.get(booking);
    if (next != null) {
      hits++;
      return next;
    }
    misses++;
    next = share(added ? booking.addTo(state.ledger) : booking.removeFrom(state.ledger));
    known.put(booking, next);
    return next;
  }

  /** What this job does to the booking's cards, if it fills them as an earlier job did. */
  @Nullable FullCards fullCards(Booking<L> booking, Job job, Node node) {
    Optional<FullCards> sample = samples.get(booking);
    if (sample == null) {
      if (samples.size() >= mostMisses / MISSES_PER_SAMPLE
          || !job.request().devices().stream().allMatch(DeviceRequest::isWhole)) {
        return null;
      }
      sample = Optional.ofNullable(FullCards.of(job, node, booking.shares()));
      samples.put(booking, sample);
    }
    return sample.isPresent() && sample.get().describes(job) ? sample.get() : null;
  }
}
