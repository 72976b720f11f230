package io.github.xpusim.internal.policies.hami.v25;

import io.github.xpusim.internal.policies.hami.Card;
import io.github.xpusim.internal.policies.hami.CardState;
import io.github.xpusim.internal.policies.hami.Geometry;
import io.github.xpusim.internal.policies.hami.Partition;
import io.github.xpusim.internal.policies.hami.Pick;
import io.github.xpusim.internal.policies.sharing.Neutral;
import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.spi.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Dynamic MIG. A blank card adopts a geometry for its first allocation, and keeps it while any slot
 * is taken.
 *
 * <p>Production quirk: a geometry is chosen if its first slot is at least as large as the request,
 * but a slot is taken only if it is strictly larger.
 */
final class Mig {
  private Mig() {}

  /**
   * Whether the card passes the filter. Production quirks: the container's picks so far must all
   * find a slot here, on whichever card they are, and a percentage counts as no memory.
   *
   * @param picks those of this container start at {@code first}
   */
  static boolean admits(CardState state, Amount amount, List<Pick> picks, int first) {
    Card card = state.card();
    int geometry = isBlank(state) ? geometryFor(card, amount.memory()) : state.geometry();
    if (geometry == Pick.NONE) {
      return false;
    }
    List<Partition> slots = card.geometries().get(geometry).slots();
    long taken = state.takenSlots();
    for (int i = first; i < picks.size(); i++) {
      int slot = freeSlotAbove(slots, taken, picks.get(i).memory());
      if (slot == Pick.NONE) {
        return false;
      }
      taken |= 1L << slot;
    }
    return freeSlotAbove(slots, taken, amount.memory()) != Pick.NONE;
  }

  /** The pick as it is charged, with its slot's memory; null if that fails the whole node. */
  static @Nullable Pick charge(CardState state, Pick pick) {
    Card card = state.card();
    if (isBlank(state)) {
      int geometry = geometryFor(card, pick.memory());
      // Production quirk: what no geometry holds is charged without a slot.
      return geometry == Pick.NONE ? pick : inSlot(pick, card, geometry, 0);
    }
    List<Partition> slots = card.geometries().get(state.geometry()).slots();
    int slot = freeSlotAbove(slots, state.takenSlots(), pick.memory());
    return slot == Pick.NONE ? null : inSlot(pick, card, state.geometry(), slot);
  }

  /** Whether a card that is blank could, once another pod has shaped it, give this many slots. */
  static boolean mightAdmitOnceShaped(CardState state, Demand demand, int count) {
    if (!isBlank(state)) {
      return false;
    }
    for (Geometry geometry : state.card().geometries()) {
      List<Partition> slots = geometry.slots();
      if (slots.size() > count
          && countAbove(slots, demand.amount().memory()) >= count
          && countAbove(slots, demand.memory()) >= Math.max(1, count - 1)) {
        return true;
      }
    }
    return false;
  }

  /** The smallest profile that covers the request, less 1 MiB; failing that, the whole card. */
  static Amount translate(DeviceRequest request, Card card) {
    List<Partition> profiles = new ArrayList<>();
    card.geometries().forEach(geometry -> profiles.addAll(geometry.slots()));
    Partition profile =
        Partition.smallestFor(
            request, card.model(), profiles, Geometry.slicesOfCard(card.geometries()));
    // The slot fixes the compute, and cores charged on top could only keep other pods out.
    return Amount.of(
        profile == null || profile.memory() - 1 > card.memory() ? 0 : profile.memory() - 1, 0);
  }

  static void warn(Card card, Amount amount, int count, Set<String> cautions) {
    int geometry = geometryFor(card, amount.memory());
    if (geometry != Pick.NONE
        && countAbove(card.geometries().get(geometry).slots(), amount.memory()) == 0) {
      cautions.add(Cautions.MIG_STRICT);
    }
    if (count > 1) {
      cautions.add(Cautions.MIG_SEVERAL);
    }
    if (amount.memory() == 0 && amount.percent() < 100) {
      cautions.add(Cautions.MIG_PERCENT);
    }
  }

  private static boolean isBlank(CardState state) {
    return state.geometry() == Pick.NONE;
  }

  private static int geometryFor(Card card, int memory) {
    for (int geometry = 0; geometry < card.geometries().size(); geometry++) {
      if (card.geometries().get(geometry).slots().get(0).memory() >= memory) {
        return geometry;
      }
    }
    return Pick.NONE;
  }

  private static int freeSlotAbove(List<Partition> slots, long taken, int memory) {
    for (int slot = 0; slot < slots.size(); slot++) {
      if ((taken & (1L << slot)) == 0 && slots.get(slot).memory() > memory) {
        return slot;
      }
    }
    return Pick.NONE;
  }

  private static int countAbove(List<Partition> slots, int memory) {
    int count = 0;
    for (Partition slot : slots) {
      count += slot.memory() > memory ? 1 : 0;
    }
    return count;
  }

  private static Pick inSlot(Pick pick, Card card, int geometry, int slot) {
    Partition profile = card.geometries().get(geometry).slots().get(slot);
    Share share =
        Share.fixed(
            pick.share().part(),
            card.index(),
            card.bookedBytes(profile.memory()),
            Neutral.share(profile.compute(), Geometry.slicesOfCard(card.geometries())));
    return new Pick(
        pick.container(), profile.memory(), pick.cores(), profile.name(), geometry, slot, share);
  }
}
