package io.github.xpusim.internal.policies.hami.v29;

import io.github.xpusim.internal.policies.hami.Ledger;
import io.github.xpusim.internal.policies.hami.Pick;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** Sorts picks into the networks, modules or link zones of their cards. */
final class Groups {
  static final int NO_NETWORK = -1;

  private Groups() {}

  /** In the order of each group's first pick, where production has that of a hash map. */
  static List<List<Pick>> of(List<Pick> picks, ToIntFunction<Pick> key) {
    Map<Integer, List<Pick>> groups = new LinkedHashMap<>();
    for (Pick pick : picks) {
      groups.computeIfAbsent(key.applyAsInt(pick), none -> new ArrayList<>()).add(pick);
    }
    return new ArrayList<>(groups.values());
  }

  static int network(Ledger ledger, int card) {
    Integer network = ledger.card(card).device().registration().network();
    return network == null ? NO_NETWORK : network;
  }
}
