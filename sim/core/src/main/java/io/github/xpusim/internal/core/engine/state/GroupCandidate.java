package io.github.xpusim.internal.core.engine.state;

import io.github.xpusim.internal.core.index.MinimumRequest;
import io.github.xpusim.internal.core.index.NodeTree;
import io.github.xpusim.internal.core.physical.CardNeeds;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Outcome;
import io.github.xpusim.spi.Quota;
import io.github.xpusim.spi.Ranking;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request's claim on a group of nodes. */
public final class GroupCandidate<L> {
  public final NodeGroup<L> group;
  public final Claim<L> claim;
  public final MinimumRequest minimum;
  public final @Nullable NamespaceUsage namespace;

  private final @Nullable Ranking<L> ranking;
  private final Set<Host> barred;
  private final boolean cacheable;

  private final Request request;
  private final @Nullable LeaseClass jobClass;
  private final @Nullable Quota<L> quota;
  private @Nullable CardNeeds cardNeeds;
  private long cardShares = -1;

  public GroupCandidate(
      RequestClass requestClass,
      Fleet fleet,
      NodeGroup<L> group,
      Claim<L> claim,
      Set<Host> barred) {
    this.request = requestClass.request;
    this.jobClass = requestClass.jobClass;
    this.group = group;
    this.claim = claim;
    this.ranking = claim.ranking();
    this.barred = barred;
    this.minimum = MinimumRequest.of(request, claim.need());
    this.quota = claim.quota();
    this.cacheable = quota == null && !claim.namesCards();
    this.namespace = quota == null ? null : fleet.namespace(quota.namespace());
  }

  /** The members of the group that could never take it. */
  public Set<Host> barred() {
    return barred;
  }

  /** The allocator's answer on this ledger, with the namespace's use as it stands. */
  public Outcome<Booking<L>> fit(L ledger) {
    return quota == null || namespace == null
        ? claim.fit(ledger)
        : quota.fit(ledger, namespace.used());
  }

  /** Where it would go on this host now, or null. */
  public @Nullable Placement<L> tryOn(Host host) {
    if (isOpen(host)
        && (cacheable ? group.fit(claim, host) : fit(group.ledger(host)))
            instanceof Outcome.Granted<Booking<L>> granted) {
      return new Placement<>(group, host, granted.value(), namespace);
    }
    return null;
  }

  /** The same if the host had this ledger. */
  public @Nullable Placement<L> tryOn(Host host, L ledger) {
    return isOpen(host) && fit(ledger) instanceof Outcome.Granted<Booking<L>> granted
        ? new Placement<>(group, host, granted.value(), namespace)
        : null;
  }

  private boolean isOpen(Host host) {
    return host.isReady() && host.isFor(jobClass) && host.physical.hostHasRoom(request);
  }

  /** Valid until the host changes. */
  public double score(Placement<L> placement) {
    Host host = placement.host();
    return claim.score(group.ledger(host), placement.booking(), host.physical);
  }

  /** How many replicas this host would take now, up to {@code most}. */
  public GangFit.ReplicaBatch batchOn(Host host, int most) {
    return isOpen(host)
        ? batch(host, group.ledger(host), this::fit, hostRoom(host, most))
        : GangFit.ReplicaBatch.NONE;
  }

  public GangFit.ReplicaBatch batchOnEmpty(Host host, int most) {
    int room = Math.min(most, host.physical.timesWhenEmpty(request));
    return batch(host, group.emptyLedger(host), claim::fit, room);
  }

  GangFit.ReplicaBatch physicalBatchOn(Host host, int most) {
    return hasPhysicalRoom(host)
        ? new GangFit.ReplicaBatch(
            cardNeeds().model(), cardNeeds().times(host.physical, hostRoom(host, most)))
        : GangFit.ReplicaBatch.NONE;
  }

  private int hostRoom(Host host, int most) {
    return Math.min(host.leasedTo() == null ? most : 1, host.physical.times(request));
  }

  private GangFit.ReplicaBatch batch(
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
    return new GangFit.ReplicaBatch(model, replicas);
  }

  /** Why its quota rejects a job that arrives now; null if it does not. */
  @Nullable String rejection() {
    return quota == null || namespace == null ? null : quota.rejection(namespace.used());
  }

  /** Whether an empty member would take it, with or without what its namespace uses now. */
  boolean fitsAnEmptyNode(boolean asUsed) {
    return group.hosts().stream()
        .filter(host -> !barred.contains(host))
        .limit(claim.namesCards() ? Long.MAX_VALUE : 1)
        .map(group::emptyLedger)
        .anyMatch(blank -> (asUsed ? fit(blank) : claim.fit(blank)) instanceof Outcome.Granted);
  }

  public NodeTree<Host> tree() {
    return group.treeBy(ranking);
  }

  /** Whether this member physically has room for it, whatever the allocator says. */
  boolean hasPhysicalRoom(Host host) {
    return isOpen(host) && !barred.contains(host) && cardNeeds().times(host.physical, 1) > 0;
  }

  MinimumRequest physicalMinimum() {
    return MinimumRequest.of(request, cardNeeds().least());
  }

  /** {@link CardNeeds#size}. Most waiting jobs are asked no more, so the rest is not kept. */
  long cardShares() {
    if (cardShares < 0) {
      cardShares = new CardNeeds(request, group.sample()).size();
    }
    return cardShares;
  }

  public CardNeeds cardNeeds() {
    if (cardNeeds == null) {
      cardNeeds = new CardNeeds(request, group.sample());
    }
    return cardNeeds;
  }
}
