package io.github.xpusim.internal.policies.hami;

import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Share;
import io.github.xpusim.spi.Totals;
import java.util.Arrays;
import java.util.List;

/** A pod's allocations on one node, in the order that they were picked. */
public record Placement(List<Pick> picks, Totals totals) implements Booking<Ledger> {
  public Placement {
    picks = picks.size() == 1 ? List.of(picks.get(0)) : List.copyOf(picks);
  }

  /** These picks on the cards of this ledger. Only NVIDIA's count against a quota. */
  public static Placement of(List<Pick> picks, Ledger ledger) {
    return new Placement(picks, totalsOf(picks, ledger));
  }

  public static Totals totalsOf(List<Pick> picks, Ledger ledger) {
    long memory = 0;
    long cores = 0;
    for (Pick pick : picks) {
      if (ledger.card(pick.card()).kind().equals(Nvidia.KIND)) {
        memory += pick.memory();
        cores += pick.cores();
      }
    }
    return new Totals(memory, cores);
  }

  @Override
  public List<Share> shares() {
    if (picks.size() == 1) {
      return List.of(picks.get(0).share());
    }
    Share[] shares = new Share[picks.size()];
    for (int i = 0; i < shares.length; i++) {
      shares[i] = picks.get(i).share();
    }
    return Arrays.asList(shares);
  }

  @Override
  public Ledger addTo(Ledger ledger) {
    return ledger.plus(picks);
  }

  @Override
  public Ledger removeFrom(Ledger ledger) {
    return ledger.minus(picks);
  }
}
