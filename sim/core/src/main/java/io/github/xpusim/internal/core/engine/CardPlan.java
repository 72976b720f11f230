package io.github.xpusim.internal.core.engine;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Outcome;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The holds on one host's cards. Cards are no sum over time: whether a plan works is found by
 * playing it through on the allocator's own ledger. The play of the plan as it stands is kept, so
 * that a newcomer is played only from its start until its effects have passed.
 */
final class CardPlan<L> {
  private record Live<L>(Booking<L> booking, long untilMs) {}

  /** The host's books at some time, with what is on it then. */
  private record State<L>(L ledger, List<Live<L>> live) {
    State<L> at(long timeMs) {
      L later = ledger;
      List<Live<L>> left = new ArrayList<>(live.size() + 1);
      for (Live<L> held : live) {
        if (held.untilMs <= timeMs) {
          later = held.booking.removeFrom(later);
        } else {
          left.add(held);
        }
      }
      return new State<>(later, left);
    }

    State<L> with(Booking<L> booking, long untilMs) {
      List<Live<L>> more = new ArrayList<>(live);
      more.add(new Live<>(booking, untilMs));
      return new State<>(booking.addTo(ledger), more);
    }
  }

  /** A reservation's start; its booking is null if it is broken already. */
  private record Step<L>(@Nullable Booking<L> booking, State<L> after) {}

  private static final Comparator<Hold> STARTING_ORDER =
      Comparator.<Hold>comparingLong(hold -> hold.fromMs)
          .thenComparingLong(hold -> requireNonNull(hold.promise).turn())
          .thenComparingLong(hold -> hold.serial);

  private final NodeGroup<L> group;
  private final Host host;
  private final List<Hold> running = new ArrayList<>(0);

  /** In the order in which they start. */
  private final List<Hold> reserved = new ArrayList<>(0);

  /** The play of the first so many of those, as far as it has been needed since they changed. */
  private final List<Step<L>> steps = new ArrayList<>(0);

  CardPlan(NodeGroup<L> group, Host host) {
    this.group = group;
    this.host = host;
  }

  void add(Hold hold) {
    if (hold.promise == null) {
      running.add(hold);
      steps.clear();
    } else {
      int at = -1 - Collections.binarySearch(reserved, hold, STARTING_ORDER);
      reserved.add(at, hold);
      forgetFrom(at);
    }
  }

  void remove(Hold hold) {
    if (hold.promise == null) {
      running.remove(hold);
      steps.clear();
    } else {
      int at = Collections.binarySearch(reserved, hold, STARTING_ORDER);
      reserved.remove(at);
      forgetFrom(at);
    }
  }

  private void forgetFrom(int step) {
    steps.subList(Math.min(step, steps.size()), steps.size()).clear();
  }

  /**
   * Whether the reservations survive one more replica that starts now.
   *
   * @param onTrial the gang's earlier replicas here, which the host's ledger holds
   */
  boolean allows(Placement<?> next, List<Placement<?>> onTrial, long untilMs) {
    if (reserved.isEmpty() || reserved.get(0).fromMs >= untilMs) {
      return true;
    }
    State<L> now = now();
    L withoutTrial = now.ledger;
    List<Live<L>> live = new ArrayList<>(now.live);
    for (Placement<?> placement : onTrial) {
      withoutTrial = own(placement).removeFrom(withoutTrial);
      live.add(new Live<>(own(placement), untilMs));
    }
    State<L> start = new State<>(now.ledger, live).with(own(next), untilMs);
    return survives(new State<>(withoutTrial, now.live), start, 0, untilMs);
  }

  /** How many replicas, up to {@code most}, could be promised the cards for this time. */
  Headcount.Batch batchAt(Shape shape, int most, long fromMs, long untilMs) {
    int next = firstAfter(fromMs);
    State<L> now = next == 0 || steps.isEmpty() ? now() : null;
    State<L> state = (next == 0 ? requireNonNull(now) : step(next - 1, now).after).at(fromMs);
    Headcount.Batch batch = Headcount.Batch.NONE;
    while (batch.replicas() < most) {
      Booking<L> booking = book(shape, batch.replicas() == 0 ? null : batch.model(), state);
      if (booking == null) {
        break;
      }
      state = state.with(booking, untilMs);
      if (!survives(now, state, next, untilMs)) {
        break;
      }
      String model = shape.isGang() ? requireNonNull(Placement.modelOf(booking, host)) : "";
      batch = new Headcount.Batch(model, batch.replicas() + 1);
    }
    return batch;
  }

  /** Plays the reservations from the {@code next} on, while anything is other than it would be. */
  private boolean survives(@Nullable State<L> now, State<L> start, int next, long untilMs) {
    State<L> state = start;
    long differsUntilMs = untilMs;
    for (int i = next; i < reserved.size() && reserved.get(i).fromMs < differsUntilMs; i++) {
      Hold hold = reserved.get(i);
      Booking<L> usual = step(i, now).booking;
      if (usual != null) {
        state = state.at(hold.fromMs);
        Booking<L> booking = book(hold, state);
        if (booking == null) {
          return false;
        }
        state = state.with(booking, hold.untilMs);
        if (!booking.shares().equals(usual.shares())) {
          differsUntilMs = Math.max(differsUntilMs, hold.untilMs);
        }
      }
    }
    return true;
  }

  /** Takes the state {@code now} unless the first step is known. */
  private Step<L> step(int index, @Nullable State<L> now) {
    while (steps.size() <= index) {
      Hold hold = reserved.get(steps.size());
      State<L> before = steps.isEmpty() ? requireNonNull(now) : steps.get(steps.size() - 1).after;
      State<L> state = before.at(hold.fromMs);
      Booking<L> booking = book(hold, state);
      steps.add(new Step<>(booking, booking == null ? state : state.with(booking, hold.untilMs)));
    }
    return steps.get(index);
  }

  /** The index of the first reservation that starts after this time. */
  private int firstAfter(long timeMs) {
    int low = 0;
    for (int high = reserved.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (reserved.get(middle).fromMs <= timeMs) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private State<L> now() {
    List<Live<L>> live = new ArrayList<>(running.size());
    running.forEach(
        hold -> live.add(new Live<>(own(requireNonNull(hold.placement)), hold.untilMs)));
    return new State<>(group.ledger(host), live);
  }

  private @Nullable Booking<L> book(Hold hold, State<L> state) {
    Hold.Promise promise = requireNonNull(hold.promise);
    return book(promise.shape(), promise.model(), state);
  }

  /** A gang's cards must be of one model, and of this one unless it is null. */
  @SuppressWarnings("unchecked") // A claim on this host belongs to its group.
  private @Nullable Booking<L> book(Shape shape, @Nullable String model, State<L> state) {
    Claim<L> claim = (Claim<L>) requireNonNull(shape.on(host)).claim;
    if (!(claim.fit(state.ledger) instanceof Outcome.Granted<Booking<L>> granted)) {
      return null;
    }
    String got = shape.isGang() ? Placement.modelOf(granted.value(), host) : "";
    return got != null && (model == null || model.equals(got)) ? granted.value() : null;
  }

  @SuppressWarnings("unchecked") // Likewise.
  private Booking<L> own(Placement<?> placement) {
    return (Booking<L>) placement.booking();
  }
}
