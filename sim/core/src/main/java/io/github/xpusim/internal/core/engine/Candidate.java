package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.index.NodeTree;
import io.github.xpusim.internal.core.index.Want;
import io.github.xpusim.internal.core.physical.CardNeeds;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Outcome;
import io.github.xpusim.spi.Quota;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request's claim on a group of nodes. */
final class Candidate<L> {
  final NodeGroup<L> group;
  final Claim<L> claim;
  final Want want;
  final @Nullable Account account;

  /** The members that could never take it, which only a request that names cards has. */
  final Set<Host> barred;

  private final Request request;
  private final @Nullable Quota<L> quota;
  private @Nullable CardNeeds cardNeeds;

  Candidate(Request request, Fleet fleet, NodeGroup<L> group, Claim<L> claim, Set<Host> barred) {
    this.request = request;
    this.group = group;
    this.claim = claim;
    this.barred = barred;
    this.want = Want.of(request, claim.need());
    this.quota = claim.quota();
    this.account = quota == null ? null : fleet.account(quota.namespace());
  }

  /** The allocator's answer on this ledger, with the namespace's use as it stands. */
  Outcome<Booking<L>> fit(L ledger) {
    return quota == null || account == null ? claim.fit(ledger) : quota.fit(ledger, account.used);
  }

  /** Where it would go on this member as things stand, or null. */
  @Nullable Placement<L> tryOn(Host host) {
    if (host.physical.hostHasRoom(request)
        && fit(group.ledger(host)) instanceof Outcome.Granted<Booking<L>> granted) {
      return new Placement<>(group, host, granted.value(), account);
    }
    return null;
  }

  /** Valid until the host changes. */
  double score(Placement<L> placement) {
    return claim.score(group.ledger(placement.host()), placement.booking());
  }

  /** Why its quota rejects a job that arrives now; null if it does not. */
  @Nullable String rejection() {
    return quota == null || account == null ? null : quota.rejection(account.used);
  }

  /** Whether an empty member would take it, with or without what its namespace uses now. */
  boolean fitsAnEmptyNode(boolean asUsed) {
    return (claim.namesCards() ? group.hosts : group.hosts.subList(0, 1))
        .stream()
            .map(group::blank)
            .anyMatch(blank -> (asUsed ? fit(blank) : claim.fit(blank)) instanceof Outcome.Granted);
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
