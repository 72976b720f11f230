package io.github.xpusim.internal.policies.vxpu;

import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Share;
import java.util.ArrayList;
import java.util.List;

/** A pod's shares on one node, in the order that their cards were chosen. */
public record Holds(List<Hold> holds) implements Booking<NodeState> {
  public Holds {
    holds = List.copyOf(holds);
  }

  @Override
  public List<Share> shares() {
    List<Share> shares = new ArrayList<>(holds.size());
    for (Hold hold : holds) {
      shares.add(hold.share());
    }
    return shares;
  }

  @Override
  public NodeState addTo(NodeState ledger) {
    return ledger.changed(holds, NpuState::plus);
  }

  @Override
  public NodeState removeFrom(NodeState ledger) {
    return ledger.changed(holds, NpuState::minus);
  }
}
