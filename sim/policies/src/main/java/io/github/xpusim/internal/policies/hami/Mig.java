package io.github.xpusim.internal.policies.hami;

import io.github.xpusim.internal.policies.sharing.Neutral;
import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.spi.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Dynamic MIG. A blank card adopts a geometry for its first allocation, and keeps it while any slot
 * is taken. The releases differ in which geometry and which slots will do.
 */
public abstract class Mig {
  private final int spare;

  /** A slot must have {@code spare} MiB more than is asked of it. */
  protected Mig(int spare) {
    this.spare = spare;
  }

  /** The geometry that a blank card adopts for so much memory, or {@link Pick#NONE}. */
  protected abstract int geometryFor(Card card, int memory);

  /**
   * Whether the card passes the filter. Production quirks: the container's picks so far must all
   * find a slot here, on whichever card they are, and a percentage counts as no memory.
   *
   * @param picks those of this container start at {@code first}
   */
  public boolean admits(CardState state, Amount amount, List<Pick> picks, int first) {
    Card card = state.card();
    int geometry = isBlank(state) ? geometryFor(card, amount.memory()) : state.geometry();
    if (geometry == Pick.NONE) {
      return false;
    }
    List<Partition> slots = card.geometries().get(geometry).slots();
    long taken = state.takenSlots();
    for (int i = first; i < picks.size(); i++) {
      int slot = freeSlotFor(slots, taken, picks.get(i).memory());
      if (slot == Pick.NONE) {
        return false;
      }
      taken |= 1L << slot;
    }
    return freeSlotFor(slots, taken, amount.memory()) != Pick.NONE;
  }

  /** The pick as it is charged, with its slot's memory; null if that fails the whole node. */
  public abstract @Nullable Pick charge(CardState state, Pick pick);

  /** Picks elsewhere count against a MIG card's slots, so the order of unlike cards matters. */
  public static boolean heldOnUnlikeCard(Ledger ledger, Card card, List<Pick> picks, int first) {
    for (int i = first; i < picks.size(); i++) {
      Card other = ledger.card(picks.get(i).card());
      if (!other.isMig() || other.memory() != card.memory() || !other.type().equals(card.type())) {
        return true;
      }
    }
    return false;
  }

  /** Whether a card that is blank could, once another pod has shaped it, give this many slots. */
  public boolean mightAdmitOnceShaped(CardState state, Demand demand, int count) {
    if (!isBlank(state)) {
      return false;
    }
    for (Geometry geometry : state.card().geometries()) {
      List<Partition> slots = geometry.slots();
      if (slots.size() > count
          && countFor(slots, demand.amount().memory()) >= count
          && countFor(slots, demand.memory()) >= Math.max(1, count - 1)) {
        return true;
      }
    }
    return false;
  }

  /** The smallest profile that covers the request, less the spare; failing that, the whole card. */
  public Amount translate(DeviceRequest request, Card card) {
    List<Partition> profiles = new ArrayList<>();
    card.geometries().forEach(geometry -> profiles.addAll(geometry.slots()));
    Partition profile =
        Partition.smallestFor(
            request, card.model(), profiles, Geometry.slicesOfCard(card.geometries()));
    // The slot fixes the compute, and cores charged on top could only keep other pods out.
    return Amount.of(
        profile == null || profile.memory() - spare > card.memory() ? 0 : profile.memory() - spare,
        0);
  }

  public void warn(Card card, Amount amount, int count, Set<String> cautions) {
    if (count > 1) {
      cautions.add(Cautions.MIG_SEVERAL);
    }
    if (amount.memory() == 0 && amount.percent() < 100) {
      cautions.add(Cautions.MIG_PERCENT);
    }
  }

  protected static boolean isBlank(CardState state) {
    return state.geometry() == Pick.NONE;
  }

  protected final int freeSlotFor(List<Partition> slots, long taken, int memory) {
    for (int slot = 0; slot < slots.size(); slot++) {
      if ((taken & (1L << slot)) == 0 && slots.get(slot).memory() - spare >= memory) {
        return slot;
      }
    }
    return Pick.NONE;
  }

  protected final int countFor(List<Partition> slots, int memory) {
    int count = 0;
    for (Partition slot : slots) {
      count += slot.memory() - spare >= memory ? 1 : 0;
    }
    return count;
  }

  /** The pick in a slot, charged these amounts. */
  protected static Pick inSlot(
      Pick pick, Card card, int geometry, int slot, int memory, int cores) {
    Partition profile = card.geometries().get(geometry).slots().get(slot);
    Share share =
        Share.fixed(
            pick.share().part(),
            card.index(),
            card.bookedBytes(memory),
            Neutral.share(profile.compute(), Geometry.slicesOfCard(card.geometries())));
    return new Pick(
        pick.container(), memory, cores, profile.name(), geometry, slot, share, pick.tenants());
  }
}
