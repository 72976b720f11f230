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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request's claim on a group of nodes. */
final class Candidate<L> {
  final NodeGroup<L> group;
  final Claim<L> claim;
  final Want want;
  final @Nullable Namespace namespace;

  /** The members that could never take it, which only a request that names cards has. */
  final Set<Host> barred;

  /** Kept by the {@link ScoreCache}. */
  @Nullable Scores<L> scores;

  private final Request request;
  private final @Nullable JobClass jobClass;
  private final @Nullable Quota<L> quota;
  private @Nullable CardNeeds cardNeeds;

  Candidate(Shape shape, Fleet fleet, NodeGroup<L> group, Claim<L> claim, Set<Host> barred) {
    this.request = shape.request;
    this.jobClass = shape.jobClass;
    this.group = group;
    this.claim = claim;
    this.barred = barred;
    this.want = Want.of(request, claim.need());
    this.quota = claim.quota();
    this.namespace = quota == null ? null : fleet.namespace(quota.namespace());
  }

  /** The allocator's answer on this ledger, with the namespace's use as it stands. */
  Outcome<Booking<L>> fit(L ledger) {
    return quota == null || namespace == null
        ? claim.fit(ledger)
        : quota.fit(ledger, namespace.used);
  }

  /** Where it would go on this member as things stand, or null. */
  @Nullable Placement<L> tryOn(Host host) {
    if (isOpen(host) && fit(group.ledger(host)) instanceof Outcome.Granted<Booking<L>> granted) {
      return new Placement<>(group, host, granted.value(), namespace);
    }
    return null;
  }

  private boolean isOpen(Host host) {
    return host.isReady() && host.isFor(jobClass) && host.physical.hostHasRoom(request);
  }

  /** Valid until the host changes. */
  double score(Placement<L> placement) {
    return claim.score(group.ledger(placement.host()), placement.booking());
  }

  /** How many replicas this member would take as things stand, up to {@code most}. */
  Headcount.Batch batchOn(Host host, int most) {
    return isOpen(host)
        ? batch(host, group.ledger(host), this::fit, hostRoom(host, most))
        : Headcount.Batch.NONE;
  }

  Headcount.Batch batchOnEmpty(Host host, int most) {
    int room = Math.min(most, host.physical.timesWhenEmpty(request));
    return batch(host, group.blank(host), claim::fit, room);
  }

  Headcount.Batch physicalBatchOn(Host host, int most) {
    return hasPhysicalRoom(host)
        ? new Headcount.Batch(
            cardNeeds().model(), cardNeeds().times(host.physical, hostRoom(host, most)))
        : Headcount.Batch.NONE;
  }

  private int hostRoom(Host host, int most) {
    return Math.min(host.lessee == null ? most : 1, host.physical.times(request));
  }

  private Headcount.Batch batch(
      Host host, L start, Function<L, Outcome<Booking<L>>> fit, int most) {
    L ledger = start;
    String model = "";
    int replicas = 0;
    while (replicas < most && fit.apply(ledger) instanceof Outcome.Granted<Booking<L>> granted) {
      String next = Placement.modelOf(granted.value(), host);
      if (next == null || (replicas > 0 && !next.equals(model))) {
        break;
      }
      model = next;
      ledger = granted.value().addTo(ledger);
      replicas++;
    }
    return new Headcount.Batch(model, replicas);
  }

  /** Why its quota rejects a job that arrives now; null if it does not. */
  @Nullable String rejection() {
    return quota == null || namespace == null ? null : quota.rejection(namespace.used);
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
    return isOpen(host) && !barred.contains(host) && cardNeeds().times(host.physical, 1) > 0;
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
