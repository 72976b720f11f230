package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.index.NodeTree;
import io.github.xpusim.internal.core.index.Want;
import io.github.xpusim.internal.core.physical.CardNeeds;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Outcome;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request's claim on a group that could take it. */
final class Candidate<L> {
  final NodeGroup<L> group;
  final Claim<L> claim;
  final Want want;

  /** The members that could never take it, which only a request that names cards has. */
  final Set<Host> barred;

  private final Request request;
  private @Nullable CardNeeds cardNeeds;

  Candidate(Request request, NodeGroup<L> group, Claim<L> claim, Set<Host> barred) {
    this.request = request;
    this.group = group;
    this.claim = claim;
    this.barred = barred;
    this.want = Want.of(request, claim.need());
  }

  /** Where it would go on this member as things stand, or null. */
  @Nullable Placement<L> tryOn(Host host) {
    if (host.physical.hostHasRoom(request)
        && claim.fit(group.ledger(host)) instanceof Outcome.Granted<Booking<L>> granted) {
      return new Placement<>(this, host, granted.value());
    }
    return null;
  }

  NodeTree<Host> tree() {
    return group.treeBy(claim.ranking());
  }

  /** Whether this member physically has room for it, whatever the allocator says. */
  boolean hasPhysicalRoom(Host host) {
    return host.physical.hostHasRoom(request)
        && !barred.contains(host)
        && cardNeeds().fit(host.physical);
  }

  Want physicalWant() {
    return Want.of(request, cardNeeds().least());
  }

  CardNeeds cardNeeds() {
    if (cardNeeds == null) {
      cardNeeds = new CardNeeds(request, group.sample());
    }
    return cardNeeds;
  }
}
