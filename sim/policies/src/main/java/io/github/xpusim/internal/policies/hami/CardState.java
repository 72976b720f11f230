package io.github.xpusim.internal.policies.hami;

/**
 * A card with the sums of its live allocations.
 *
 * @param geometry the MIG geometry in force, or {@link Pick#NONE} while no slot is taken
 * @param takenSlots a bit for each occupied slot of that geometry
 */
public record CardState(
    Card card,
    int used,
    int usedMemory,
    int usedCores,
    int geometry,
    long takenSlots,
    Tenants tenants) {

  static CardState blank(Card card) {
    return new CardState(
        card, 0, 0, 0, Pick.NONE, 0, new Tenants(0, 0, card.device().registration().qos()));
  }

  public int freeMemory() {
    return card.memory() - usedMemory;
  }

  public int freeCores() {
    return card.cores() - usedCores;
  }

  /** The card's score with these amounts added. Float32 in this order, as ties depend on it. */
  public float score(int allocations, int cores, int memory) {
    return load(
        allocations + used,
        card.split(),
        cores + usedCores,
        card.cores(),
        memory + usedMemory,
        card.memory());
  }

  static float load(int used, int split, int usedCores, int cores, int usedMemory, int memory) {
    return 10
        * ((float) used / (float) split
            + (float) usedCores / (float) cores
            + (float) usedMemory / (float) memory);
  }

  public CardState plus(Pick pick) {
    return new CardState(
        card,
        used + 1,
        usedMemory + pick.memory(),
        usedCores + pick.cores(),
        pick.hasSlot() ? pick.geometry() : geometry,
        takenSlots | pick.slotBit(),
        tenants.plus(pick.tenants()));
  }

  /** Without this allocation; the card's own blank, if that is what is left. */
  CardState minus(Pick pick, CardState blank) {
    if (used == 1 && tenants.isNone() && blank.tenants.isNone() && pick.tenants().isNone()) {
      return blank;
    }
    long left = takenSlots & ~pick.slotBit();
    return new CardState(
        card,
        used - 1,
        usedMemory - pick.memory(),
        usedCores - pick.cores(),
        left == 0 ? Pick.NONE : geometry,
        left,
        tenants.minus(pick.tenants()));
  }
}
