package io.github.xpusim.internal.policies.hami.v25;

import io.github.xpusim.internal.policies.FirstInOrder;
import io.github.xpusim.internal.policies.hami.Card;
import io.github.xpusim.internal.policies.hami.CardState;
import io.github.xpusim.internal.policies.hami.Ledger;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Pod;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Allocator;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.Offer;
import io.github.xpusim.spi.Outcome;
import io.github.xpusim.spi.PodDialect;
import io.github.xpusim.spi.Rules;
import java.util.List;

/**
 * HAMi 2.5's admission webhook and scheduler extender. Every node is a candidate for every pod; the
 * sampling that kube-scheduler does on large clusters is not modelled.
 */
final class Hami25 implements Allocator, Rules<Ledger> {
  private final Installation installation;
  private final Dialect dialect;
  private final Outcome<Claim<Ledger>> noCards = Outcome.of(new FirstInOrder<>(Ledger::node));

  Hami25(Installation installation) {
    this.installation = installation;
    this.dialect = installation.dialect();
  }

  @Override
  public Rules<?> rulesFor(Node node) {
    return this;
  }

  @Override
  public List<PodDialect> dialects() {
    return List.of(dialect);
  }

  @Override
  public void review(List<Node> nodes, Notes notes) {
    new FleetReview(installation, notes).review(nodes);
  }

  @Override
  public Ledger register(Node node) {
    return Ledger.blank(node, installation.cardsOf(node));
  }

  @Override
  public Outcome<Claim<Ledger>> claim(Request request, Ledger blank) {
    ClaimBuilder builder = new ClaimBuilder(dialect, request, blank);
    Pod pod = request.pod();
    try {
      if (pod != null && dialect.asksForCards(pod)) {
        return builder.asWritten(pod, installation.policy());
      }
    } catch (InputException e) {
      // The trace was read with another policy's resource names, so this went unnoticed there.
      return Outcome.rejected(e.getMessage());
    }
    return request.devices().isEmpty() ? noCards : builder.translated(installation.policy());
  }

  @Override
  public void offer(Ledger ledger, Offer offer) {
    for (int index = 0; index < ledger.size(); index++) {
      CardState state = ledger.state(index);
      Card card = state.card();
      if (state.used() < card.split() && state.freeCores() > 0 && state.freeMemory() >= 0) {
        // A card in use that was charged no memory still takes NVIDIA's count alone.
        offer.card(
            state.freeMemory(), card.onOfferScale(state.freeCores()), state.usedMemory() == 0);
      }
    }
  }
}
