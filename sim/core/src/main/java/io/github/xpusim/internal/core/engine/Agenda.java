package io.github.xpusim.internal.core.engine;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.physical.HostProfile;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One host's holds. CPU, memory and slots are sums over time. Cards are not: whether a plan works
 * is found by playing it through on the allocator's own ledger.
 */
final class Agenda<L> {
  private record Live<L>(Booking<L> booking, long untilMs) {}

  private static final Comparator<Hold> STARTING_ORDER =
      Comparator.<Hold>comparingLong(hold -> hold.fromMs)
          .thenComparingLong(hold -> requireNonNull(hold.promise).turn());

  private final NodeGroup<L> group;
  private final Host host;
  private final HostProfile profile;
  private final List<Hold> outages = new ArrayList<>(0);
  private final List<Hold> runningOnCards = new ArrayList<>(0);
  private final List<Hold> reservedOnCards = new ArrayList<>(0);
  private int reserved;

  Agenda(NodeGroup<L> group, Host host) {
    this.group = group;
    this.host = host;
    this.profile = new HostProfile(host.physical);
  }

  void add(Hold hold) {
    change(hold, 1, List::add);
  }

  void remove(Hold hold) {
    change(hold, -1, List::remove);
  }

  private void change(Hold hold, int sign, BiConsumer<List<Hold>, Hold> edit) {
    Request request = hold.request;
    if (request == null) {
      edit.accept(outages, hold);
      return;
    }
    profile.add(request, hold.fromMs, hold.untilMs, sign);
    reserved += hold.promise == null ? 0 : sign;
    if (!request.devices().isEmpty()) {
      edit.accept(hold.promise == null ? runningOnCards : reservedOnCards, hold);
    }
  }

  boolean hasOutage(long fromMs, long untilMs) {
    for (int i = 0; i < outages.size(); i++) {
      if (outages.get(i).overlaps(fromMs, untilMs)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether a replica that starts now, after those {@code earlier} ones, breaks no promise here.
   */
  boolean allows(
      Placement<?> next, List<Placement<?>> earlier, Request request, long nowMs, long untilMs) {
    if (hasOutage(nowMs, untilMs)) {
      return false;
    }
    if (reserved == 0) {
      return true;
    }
    List<Live<L>> live = new ArrayList<>();
    for (Placement<?> placement : earlier) {
      if (placement.host() == host) {
        live.add(new Live<>(own(placement), untilMs));
      }
    }
    if (profile.times(request, nowMs, untilMs) <= live.size()) {
      return false;
    }
    if (request.devices().isEmpty()
        || reservedOnCards.stream().noneMatch(hold -> hold.fromMs < untilMs)) {
      return true;
    }
    live.add(new Live<>(own(next), untilMs));
    return play(own(next).addTo(group.ledger(host)), live, new ArrayList<>(reservedOnCards), null)
        != null;
  }

  /** How many replicas of this shape could be promised the host for this time. */
  Headcount.Batch batchAt(Shape shape, long nowMs, long fromMs, long untilMs) {

    // A node that is out is counted on only if it is known when it comes back.
    if (!shape.couldUse(host)
        || host.lessee != null
        || !(host.isReady() || hasOutage(nowMs, nowMs + 1))
        || hasOutage(fromMs, untilMs)) {
      return Headcount.Batch.NONE;
    }
    int most = Math.min(shape.mostOnANode(), profile.times(shape.request, fromMs, untilMs));
    if (most == 0 || shape.request.devices().isEmpty()) {
      return most == 0 ? Headcount.Batch.NONE : new Headcount.Batch("", most);
    }
    Hold replica =
        Hold.reserved(host, new Hold.Promise(shape, null, Long.MAX_VALUE), fromMs, untilMs, 0);
    List<Hold> plan = new ArrayList<>(reservedOnCards);
    Headcount.Batch batch = Headcount.Batch.NONE;
    while (batch.replicas() < most) {
      plan.add(replica);
      String model = play(group.ledger(host), new ArrayList<>(), plan, replica);
      if (model == null) {
        break;
      }
      batch = new Headcount.Batch(model, batch.replicas() + 1);
    }
    return batch;
  }

  /**
   * Starts the plan's reservations in turn, as the holds before them end.
   *
   * @return null if one does not fit; else the model of the cards that a gang on {@code trial} gets
   */
  private @Nullable String play(
      L start, List<Live<L>> live, List<Hold> plan, @Nullable Hold trial) {
    runningOnCards.forEach(
        hold -> live.add(new Live<>(own(requireNonNull(hold.placement)), hold.untilMs)));
    plan.sort(STARTING_ORDER);
    L ledger = start;
    String trialModel = null;
    for (Hold hold : plan) {
      for (Iterator<Live<L>> held = live.iterator(); held.hasNext(); ) {
        Live<L> other = held.next();
        if (other.untilMs <= hold.fromMs) {
          ledger = other.booking.removeFrom(ledger);
          held.remove();
        }
      }
      Hold.Promise promise = requireNonNull(hold.promise);
      if (!(claimOf(promise.shape()).fit(ledger) instanceof Outcome.Granted<Booking<L>> granted)) {
        return null;
      }
      if (promise.shape().isGang()) {
        String model = Placement.modelOf(granted.value(), host);
        String wanted = hold == trial ? trialModel : promise.model();
        if (model == null || (wanted != null && !wanted.equals(model))) {
          return null;
        }
        trialModel = hold == trial ? model : trialModel;
      }
      ledger = granted.value().addTo(ledger);
      live.add(new Live<>(granted.value(), hold.untilMs));
    }
    return trialModel == null ? "" : trialModel;
  }

  @SuppressWarnings("unchecked") // What is on this host belongs to its group.
  private Booking<L> own(Placement<?> placement) {
    return (Booking<L>) placement.booking();
  }

  @SuppressWarnings("unchecked") // Likewise.
  private Claim<L> claimOf(Shape shape) {
    return (Claim<L>) requireNonNull(shape.on(host)).claim;
  }
}
