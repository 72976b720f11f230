package io.github.xpusim.internal.core.engine.state;

import io.github.xpusim.internal.core.lifecycle.NodeLifecycle;
import io.github.xpusim.internal.core.quota.QuotaAccount;
import io.github.xpusim.internal.core.quota.QuotaAmounts;
import io.github.xpusim.internal.core.quota.QuotaCharge;
import io.github.xpusim.internal.core.quota.QuotaUsage;
import io.github.xpusim.model.Gang;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Outcome;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request, with where it could ever go. Jobs that meet the same decisions share one. */
public final class RequestClass {
  /** The allocator's refusal on an empty node of a group. */
  public record GroupRefusal(NodeGroup<?> group, Outcome.Refused<?> refusal) {}

  /**
   * What makes jobs alike.
   *
   * @param jobClass null unless the run leases machines
   */
  record RequestKey(
      Request request, Gang gang, @Nullable LeaseClass jobClass, List<QuotaUsage> quotaUsages) {}

  public final Request request;
  public final Gang gang;
  public final @Nullable LeaseClass jobClass;
  public final QuotaCharge charge;

  private final List<QuotaAccount> accounts;
  private final List<GroupCandidate<?>> candidates;
  private final List<GroupRefusal> groupRefusals;
  private Map<NodeGroup<?>, String> autoscalerRefusals = Map.of();
  private @Nullable PendingGroup pendingGroup;
  private @Nullable NodeScores scores;
  private boolean ranked = true;
  private boolean hasRelativeScores;

  /** How many replicas the empty cluster would take, once that has been asked. */
  private long mostReplicas = -1;

  private @Nullable NamespaceUsage namespace;

  private final GroupCandidate<?>[] byGroup;
  private List<String> warnings = List.of();
  private @Nullable KnownFit fits;
  private @Nullable KnownFit hasRoom;

  RequestClass(RequestKey key, Fleet fleet, NodeLifecycle.LifecyclePlan nodeLifecycle) {
    this.request = key.request;
    this.gang = key.gang;
    this.jobClass = key.jobClass;
    this.byGroup = new GroupCandidate<?>[fleet.groups().size()];
    List<GroupCandidate<?>> found = new ArrayList<>(1);
    List<GroupRefusal> refusals = new ArrayList<>(0);
    for (NodeGroup<?> group : fleet.groups()) {
      consider(group, fleet, nodeLifecycle, refusals);
      if (byGroup[group.id] != null) {
        found.add(byGroup[group.id]);
      }
    }
    // A backlog can have a class for each job, and these take the least memory.
    this.candidates = List.copyOf(found);
    this.groupRefusals = List.copyOf(refusals);
    this.charge =
        key.quotaUsages.isEmpty() ? QuotaCharge.NONE : new QuotaCharge(key.quotaUsages, size());
    this.accounts =
        namespace == null && key.quotaUsages.isEmpty()
            ? List.of()
            : Stream.<QuotaAccount>concat(Stream.ofNullable(namespace), charge.reads().stream())
                .toList();
  }

  /** The totals of its namespace and its quotas, on which its fit depends. */
  public List<QuotaAccount> accounts() {
    return accounts;
  }

  /** One for each group of nodes that could ever take it. */
  public List<GroupCandidate<?>> candidates() {
    return candidates;
  }

  public List<GroupRefusal> groupRefusals() {
    return groupRefusals;
  }

  /** Why autoscalers keep it off groups that could otherwise take it. */
  public Map<NodeGroup<?>, String> autoscalerRefusals() {
    return autoscalerRefusals;
  }

  /** Its waiting jobs, if it has any. */
  public @Nullable PendingGroup pendingGroup() {
    return pendingGroup;
  }

  public void setPendingGroup(@Nullable PendingGroup group) {
    pendingGroup = group;
  }

  private QuotaAmounts size() {
    int replicas = gang.replicas();
    return new QuotaAmounts(
        replicas * leastCardShares(),
        replicas * request.cpuMilli(),
        replicas * request.memoryBytes(),
        1);
  }

  /** The card share of one replica, on the nodes where that is least. */
  public long leastCardShares() {
    long least = candidates.isEmpty() ? 0 : Long.MAX_VALUE;
    for (GroupCandidate<?> candidate : candidates) {
      least = Math.min(least, candidate.cardShares());
    }
    return least;
  }

  KnownFit known(FitWatcher.FitTest test) {
    if (test == FitWatcher.FitTest.FITS) {
      fits = fits != null ? fits : new KnownFit(candidates);
      return fits;
    }
    hasRoom = hasRoom != null ? hasRoom : new KnownFit(candidates);
    return hasRoom;
  }

  /** Its cached scores, if it has any. */
  public @Nullable NodeScores scores() {
    return scores;
  }

  public void setScores(@Nullable NodeScores cached) {
    scores = cached;
  }

  /** Whether what its namespace uses can change its fit on every node at once. */
  public boolean hasNamespaceQuota() {
    return namespace != null;
  }

  /** Whether all its claims have a ranking. */
  public boolean isRanked() {
    return ranked;
  }

  /** Whether its score on a node depends on the other nodes that fit. */
  public boolean hasRelativeScores() {
    return hasRelativeScores;
  }

  /** Whether the two differ in nothing but the scenario's quotas. */
  public boolean needsTheSameAs(RequestClass other) {
    return gang.equals(other.gang)
        && request.equals(other.request)
        && Objects.equals(jobClass, other.jobClass);
  }

  public boolean isGang() {
    return gang.replicas() > 1;
  }

  /** How many of its replicas may share a node. */
  public int mostOnANode() {
    return gang.distinctNodes() ? 1 : gang.replicas();
  }

  public long mostReplicas() {
    if (mostReplicas < 0) {
      mostReplicas = GangFit.onEmptyNodes(this, host -> true);
    }
    return mostReplicas;
  }

  /** Whether the scenario's quotas keep it waiting. */
  public boolean isHeld() {
    return !charge.isAdmitted();
  }

  private <L> void consider(
      NodeGroup<L> group,
      Fleet fleet,
      NodeLifecycle.LifecyclePlan nodeLifecycle,
      List<GroupRefusal> refusals) {
    Host first = group.hosts().get(0);
    Outcome<Claim<L>> outcome = group.claim(request);
    if (!(outcome instanceof Outcome.Granted<Claim<L>> granted)) {
      refusals.add(new GroupRefusal(group, (Outcome.Refused<?>) outcome));
      return;
    }
    Claim<L> claim = granted.value();
    if (!claim.cautions().isEmpty()) {
      warnings = Stream.concat(warnings.stream(), claim.cautions().stream()).distinct().toList();
    }

    List<Host> tooSmall = group.admits(request) ? group.tooSmallFor(request) : group.hosts();
    if (tooSmall.size() == group.hosts().size()) {
      return;
    }
    Set<Host> barred = tooSmall.isEmpty() ? Set.of() : new HashSet<>(tooSmall);
    if (gang.mustStayTogether()) {
      barred = new HashSet<>(barred);
      group.hosts().stream().filter(host -> gang.domainOf(host.node) == null).forEach(barred::add);
      if (barred.size() == group.hosts().size()) {
        return;
      }
    }
    Optional<String> veto = nodeLifecycle.refusal(first.node, request, gang);
    if (veto.isPresent()) {

      autoscalerRefusals =
          autoscalerRefusals.isEmpty() ? new LinkedHashMap<>() : autoscalerRefusals;
      autoscalerRefusals.put(group, veto.get());
      return;
    }
    int tried = 0;
    List<Host> refusing = new ArrayList<>();
    for (Host host : group.hosts()) {
      if (tried > 0 && !claim.namesCards()) {
        break;
      }
      if (barred.contains(host)) {
        continue;
      }
      tried++;
      if (claim.fit(group.emptyLedger(host)) instanceof Outcome.Refused<?> refused
          && refused.kind() != Outcome.Refusal.DEPENDS_ON_USE) {
        refusing.add(host);
        GroupRefusal groupRefusal = new GroupRefusal(group, refused);
        if (!refusals.contains(groupRefusal)) {
          refusals.add(groupRefusal);
        }
      }
    }
    if (refusing.size() < tried) {
      if (!refusing.isEmpty()) {
        barred = new HashSet<>(barred);
        barred.addAll(refusing);
      }
      byGroup[group.id] = new GroupCandidate<>(this, fleet, group, claim, barred);

      ranked &= claim.ranking() != null;
      hasRelativeScores |=
          group.rules.relativeScores(request).stream()
              .anyMatch(score -> !score.isZeroOn(group.sample()));
      namespace = namespace != null ? namespace : byGroup[group.id].namespace;
    }
  }

  /** Its claim on the host's group, or null if that group could never take it. */
  public @Nullable GroupCandidate<?> on(Host host) {
    return byGroup[host.group.id];
  }

  /** The hosts that could ever take a replica. */
  public Stream<Host> hosts() {
    return candidates.stream()
        .flatMap(candidate -> candidate.group.hosts().stream())
        .filter(this::couldUse);
  }

  public boolean couldUse(Host host) {
    GroupCandidate<?> candidate = on(host);
    return candidate != null && !candidate.barred().contains(host);
  }

  /** Whether the host would take one replica now, and the quotas the whole job. */
  public boolean fitsOn(Host host) {
    GroupCandidate<?> candidate = on(host);
    return candidate != null && !isHeld() && candidate.tryOn(host) != null;
  }

  /**
   * Why a quota rejects a job of this request class that arrives now; null unless that holds on all
   * its nodes.
   */
  public @Nullable String rejection() {
    return namespace != null
            && candidates.stream().allMatch(candidate -> candidate.rejection() != null)
        ? candidates.get(0).rejection()
        : charge.rejection();
  }

  /** Whether what its namespace, queue or user holds would keep it even off the empty nodes. */
  public boolean isOverQuota() {
    return isHeld()
        || (namespace != null
            && candidates.stream().noneMatch(candidate -> candidate.fitsAnEmptyNode(true))
            && candidates.stream().anyMatch(candidate -> candidate.fitsAnEmptyNode(false)));
  }

  /** The surprises of production that it meets on any kind of node. */
  public List<String> warnings() {
    return warnings;
  }

  /** What all the nodes that could take it have in common, such as their pool, if anything. */
  public Optional<String> only(Function<GroupCandidate<?>, Stream<String>> values) {
    List<String> found = candidates.stream().flatMap(values).distinct().limit(2).toList();
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }
}
