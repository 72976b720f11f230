package io.github.xpusim.internal.policies.research;

import io.github.xpusim.internal.core.packing.CardLoads;
import io.github.xpusim.internal.core.packing.FragmentationGauge;
import io.github.xpusim.internal.policies.plain.ExactLedger;
import io.github.xpusim.model.Node;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A node's cards, with what else the paper's scores read. Immutable. */
final class ResearchLedger {
  /** The paper's largest node, by which its scores scale all others. */
  static final double CPU_SCALE = 128_000;

  static final double CARD_SCALE = 8000;

  private final ExactLedger cards;
  private final long freeCpuMilli;
  private final long bookings;
  private final @Nullable FragmentationGauge gauge;
  private final double fragmentation;
  private final double idleMilli;

  /** How many of its jobs are of each {@link ResearchBooking#kind}. */
  private final int[] kinds;

  /** An empty node. Without a gauge, its fragmentation is always 0. */
  ResearchLedger(Node node, @Nullable FragmentationGauge gauge) {
    this(new ExactLedger(node), node.cpuMilli(), new int[node.devices().size() + 1], 0, gauge);
  }

  private ResearchLedger(
      ExactLedger cards,
      long freeCpuMilli,
      int[] kinds,
      long bookings,
      @Nullable FragmentationGauge gauge) {
    this.cards = cards;
    this.freeCpuMilli = freeCpuMilli;
    this.kinds = kinds;
    this.bookings = bookings;
    this.gauge = gauge;
    this.fragmentation = fragmentationWith(cards, 0);
    long idle = 0;
    for (int card = 0; card < cards.cards(); card++) {
      idle += cards.idle(card);
    }
    this.idleMilli = idle / CardLoads.SHARES_PER_MILLI;
  }

  ResearchLedger plus(ResearchBooking booking) {
    return changed(cards.plus(booking.shares()), booking, 1, bookings + 1);
  }

  ResearchLedger minus(ResearchBooking booking) {
    return changed(cards.minus(booking.shares()), booking, -1, bookings);
  }

  private ResearchLedger changed(ExactLedger next, ResearchBooking booking, int sign, long made) {
    int[] counts = Arrays.copyOf(kinds, kinds.length);
    if (!booking.shares().isEmpty()) {
      counts[booking.kind(cards)] += sign;
    }
    return new ResearchLedger(next, cpuLess(sign * booking.cpuMilli()), counts, made, gauge);
  }

  private long cpuLess(long cpuMilli) {
    return freeCpuMilli == Node.UNLIMITED ? freeCpuMilli : freeCpuMilli - cpuMilli;
  }

  ExactLedger cards() {
    return cards;
  }

  /** The paper's C. A node without a limit always has as much as the paper's largest. */
  double freeCpuMilli() {
    return freeCpuMilli == Node.UNLIMITED ? CPU_SCALE : (double) freeCpuMilli;
  }

  /** The paper's G, in thousandths of a card. */
  double idleMilli() {
    return idleMilli;
  }

  /** How many bookings it has ever taken. */
  long bookings() {
    return bookings;
  }

  boolean holds(int kind) {
    return kinds[kind] > 0;
  }

  boolean holdsOtherThan(int kind) {
    for (int other = 0; other < kinds.length; other++) {
      if (other != kind && holds(other)) {
        return true;
      }
    }
    return false;
  }

  /** The paper's F. */
  double fragmentation() {
    return fragmentation;
  }

  /** What F would be with these cards, and so much more CPU booked. */
  double fragmentationWith(ExactLedger after, long cpuMilli) {
    return gauge == null ? 0 : gauge.of(after, cpuLess(cpuMilli));
  }
}
