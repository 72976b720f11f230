package io.github.xpusim.internal.policies.vxpu;

import org.jspecify.annotations.Nullable;

/**
 * What one container would take of one card that suits it.
 *
 * @param percent the cores as the pod has them written
 */
record Bid(Hold hold, int percent) {

  /** What the card lacks for it now; null if nothing. */
  @Nullable Lack lackOn(NpuState card) {
    ChipTable table = card.npu().table();
    return table == null ? softLack(card) : hardLack(card, table.full());
  }

  private @Nullable Lack softLack(NpuState card) {
    if (card.usedMemory() + hold.memory() > card.npu().memory()) {
      return Lack.MEMORY;
    }
    if (card.usedCores() + hold.cores() > 100) {
      return Lack.CORES;
    }
    if (card.slots() >= card.npu().split()) {
      return Lack.SPLIT;
    }
    return card.sharing() == null || card.sharing() == hold.sharing() ? null : Lack.SHARING;
  }

  private @Nullable Lack hardLack(NpuState card, Template full) {
    if (card.usedCores() + hold.cores() > full.aiCores()) {
      return Lack.CORES;
    }
    return card.usedCpus() + Math.max(1, hold.aiCpus()) > full.aiCpus() ? Lack.AI_CPUS : null;
  }

  /** The card's score. Production quirk: in hard mode it adds a percentage to AI cores. */
  double scoreOn(NpuState card) {
    ChipTable table = card.npu().table();
    if (table != null) {
      return percent == 100 ? 100 : 100.0 * (percent + card.usedCores()) / table.full().aiCores();
    }
    double memory = (double) (card.usedMemory() + hold.memory()) / card.npu().memory();
    return 100 * ((card.usedCores() + percent) / 100.0 + memory);
  }

  /** Its cores on the scale of {@link Offer}. */
  int offerCores(Npu npu) {
    ChipTable table = npu.table();
    return table == null ? hold.cores() : table.percentOf(hold.cores());
  }

  /** Whether only a card without shares can take it. */
  boolean needsEmpty(Npu npu) {
    // Under best-effort, shares of no cores may be there already.
    boolean allCores =
        offerCores(npu) == 100 && (npu.isHard() || hold.sharing() != Sharing.BEST_EFFORT);
    return allCores || hold.memory() == npu.memory();
  }
}
