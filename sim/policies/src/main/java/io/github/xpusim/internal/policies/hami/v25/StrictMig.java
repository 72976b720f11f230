package io.github.xpusim.internal.policies.hami.v25;

import io.github.xpusim.internal.policies.hami.Amount;
import io.github.xpusim.internal.policies.hami.Card;
import io.github.xpusim.internal.policies.hami.CardState;
import io.github.xpusim.internal.policies.hami.Mig;
import io.github.xpusim.internal.policies.hami.Partition;
import io.github.xpusim.internal.policies.hami.Pick;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Dynamic MIG in 2.5. Production quirk: a geometry is chosen if its first slot is at least as large
 * as the request, but a slot is taken only if it is strictly larger.
 */
final class StrictMig extends Mig {
  static final Mig RULES = new StrictMig();

  private static final String EXACT_SIZE =
      "A request's memory is exactly that of a MIG profile, which a blank card refuses because"
          + " HAMi looks for a strictly larger slot. Ask for 1 MiB less.";

  private StrictMig() {
    super(1);
  }

  @Override
  protected int geometryFor(Card card, int memory) {
    for (int geometry = 0; geometry < card.geometries().size(); geometry++) {
      if (card.geometries().get(geometry).slots().get(0).memory() >= memory) {
        return geometry;
      }
    }
    return Pick.NONE;
  }

  @Override
  public @Nullable Pick charge(CardState state, Pick pick) {
    Card card = state.card();
    int geometry = isBlank(state) ? geometryFor(card, pick.memory()) : state.geometry();
    if (geometry == Pick.NONE) {
      // Production quirk: what no geometry holds is charged without a slot.
      return pick;
    }
    List<Partition> slots = card.geometries().get(geometry).slots();
    int slot = isBlank(state) ? 0 : freeSlotFor(slots, state.takenSlots(), pick.memory());
    return slot == Pick.NONE
        ? null
        : inSlot(pick, card, geometry, slot, slots.get(slot).memory(), pick.cores());
  }

  @Override
  public void warn(Card card, Amount amount, int count, Set<String> cautions) {
    int geometry = geometryFor(card, amount.memory());
    if (geometry != Pick.NONE
        && countFor(card.geometries().get(geometry).slots(), amount.memory()) == 0) {
      cautions.add(EXACT_SIZE);
    }
    super.warn(card, amount, count, cautions);
  }
}
