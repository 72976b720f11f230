package io.github.xpusim.internal.policies.hami.v25;

import io.github.xpusim.internal.policies.Vendors;
import io.github.xpusim.internal.policies.hami.Card;
import io.github.xpusim.internal.policies.hami.IdSelector;
import io.github.xpusim.internal.policies.hami.ResourceNames;
import io.github.xpusim.model.Device;
import java.util.Set;

/** Iluvatar's cards: memory in units of 256 MiB, and no sharing of compute across several. */
final class Iluvatar extends VendorRules {
  Iluvatar(ResourceNames names) {
    super(Vendors.ILUVATAR, "Iluvatar", names, 256, 0, IdSelector.Keys.under("iluvatar.ai"));
  }

  @Override
  Card register(int index, Device device) {
    return registerInUnits(index, device, 100);
  }

  @Override
  Amount amount(int count, int memory, int cores, Set<String> cautions) {
    if (count == 1) {
      return Amount.of(memory, cores);
    }
    if (cores < 100 && (memory != 0 || cores != 0)) {
      cautions.add(Cautions.SEVERAL_ALL_CORES);
    }
    // Production quirk: the total is not divided again, so it enters each card's score in full.
    return Amount.of(memory, 100 * count);
  }
}
