package io.github.xpusim.internal.policies.hami.v29;

import io.github.xpusim.internal.policies.hami.Card;
import io.github.xpusim.internal.policies.hami.CardState;
import io.github.xpusim.internal.policies.hami.Geometry;
import io.github.xpusim.internal.policies.hami.Mig;
import io.github.xpusim.internal.policies.hami.Partition;
import io.github.xpusim.internal.policies.hami.Pick;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Dynamic MIG in 2.9: any slot that is large enough will do, and is charged with its cores. */
final class Mig29 extends Mig {
  static final Mig RULES = new Mig29();

  private Mig29() {
    super(0);
  }

  @Override
  protected int geometryFor(Card card, int memory) {
    int geometry = 0;
    for (Geometry candidate : card.geometries()) {
      if (countFor(candidate.slots(), memory) > 0) {
        return geometry;
      }
      geometry++;
    }
    return Pick.NONE;
  }

  @Override
  public @Nullable Pick charge(CardState state, Pick pick) {
    int geometry = isBlank(state) ? geometryFor(state.card(), pick.memory()) : state.geometry();
    if (geometry == Pick.NONE) {
      // Production quirk: what no geometry holds stands as it was asked for, without a slot.
      return pick;
    }
    List<Partition> slots = state.card().geometries().get(geometry).slots();
    int slot = freeSlotFor(slots, state.takenSlots(), pick.memory());
    return slot == Pick.NONE
        ? null
        : inSlot(
            pick, state.card(), geometry, slot, slots.get(slot).memory(), slots.get(slot).cores());
  }
}
