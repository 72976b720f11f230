package io.github.xpusim.internal.policies;

import io.github.xpusim.model.Node;
import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Outcome;
import io.github.xpusim.spi.Ranking;
import io.github.xpusim.spi.Share;
import java.util.List;
import java.util.function.Function;

/**
 * The claim of a job without cards under an allocator that never sees such jobs: it books nothing
 * and goes to the first node in order. Each set of rules keeps one.
 */
public final class FirstInOrder<L> implements Claim<L>, Booking<L>, Ranking<L> {
  private final Function<L, Node> node;

  public FirstInOrder(Function<L, Node> node) {
    this.node = node;
  }

  @Override
  public Outcome<Booking<L>> fit(L ledger) {
    return Outcome.of(this);
  }

  @Override
  public double score(L ledger, Booking<L> booking) {
    return key(ledger);
  }

  @Override
  public Ranking<L> ranking() {
    return this;
  }

  @Override
  public double key(L ledger) {
    return -node.apply(ledger).position();
  }

  @Override
  public List<Share> shares() {
    return List.of();
  }

  @Override
  public L addTo(L ledger) {
    return ledger;
  }

  @Override
  public L removeFrom(L ledger) {
    return ledger;
  }
}
