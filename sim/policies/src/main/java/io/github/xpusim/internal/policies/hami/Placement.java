package io.github.xpusim.internal.policies.hami;

import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Share;
import java.util.ArrayList;
import java.util.List;

/** A pod's allocations on one node, in the order that they were picked. */
public record Placement(List<Pick> picks) implements Booking<Ledger> {
  public Placement {
    picks = List.copyOf(picks);
  }

  @Override
  public List<Share> shares() {
    List<Share> shares = new ArrayList<>(picks.size());
    for (Pick pick : picks) {
      shares.add(pick.share());
    }
    return shares;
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
