package io.github.xpusim.internal.core.engine;

import io.github.xpusim.model.Node;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Outcome;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request, with where it could ever go. Jobs with equal requests share one. */
final class Shape {
  /** The allocator's refusal on an empty node of a group. */
  record Objection(NodeGroup<?> group, Outcome.Refused<?> refusal) {}

  final Request request;
  final List<Candidate<?>> candidates = new ArrayList<>(1);

  final Set<Objection> objections = new LinkedHashSet<>(0);

  /** Its waiting jobs, if it has any. */
  @Nullable Line line;

  /** What it is charged to, if its namespace has a quota. */
  @Nullable Account account;

  private final Candidate<?>[] byGroup;
  private final Set<String> cautions = new LinkedHashSet<>(0);

  Shape(Request request, Fleet fleet) {
    this.request = request;
    this.byGroup = new Candidate<?>[fleet.groups().size()];
    for (NodeGroup<?> group : fleet.groups()) {
      consider(group, fleet);
    }
  }

  private <L> void consider(NodeGroup<L> group, Fleet fleet) {
    Host first = group.hosts.get(0);
    Outcome<Claim<L>> outcome = group.rules.claim(request, group.blank(first));
    if (!(outcome instanceof Outcome.Granted<Claim<L>> granted)) {
      objections.add(new Objection(group, (Outcome.Refused<?>) outcome));
      return;
    }
    Claim<L> claim = granted.value();
    cautions.addAll(claim.cautions());
    Node node = first.node;
    if (!request.mayUse(node)
        || request.cpuMilli() > node.cpuMilli()
        || request.memoryBytes() > node.memoryBytes()) {
      return;
    }
    List<Host> tried = claim.namesCards() ? group.hosts : List.of(first);
    List<Host> barred = new ArrayList<>();
    for (Host host : tried) {
      if (claim.fit(group.blank(host)) instanceof Outcome.Refused<?> refused
          && refused.kind() != Outcome.Refusal.DEPENDS_ON_USE) {
        barred.add(host);
        objections.add(new Objection(group, refused));
      }
    }
    if (barred.size() < tried.size()) {
      byGroup[group.id] =
          new Candidate<>(
              request, fleet, group, claim, barred.isEmpty() ? Set.of() : new HashSet<>(barred));
      candidates.add(byGroup[group.id]);
      account = account != null ? account : byGroup[group.id].account;
    }
  }

  /** Its claim on the host's group, or null if that group could never take it. */
  @Nullable Candidate<?> on(Host host) {
    return byGroup[host.group.id];
  }

  boolean fitsOn(Host host) {
    Candidate<?> candidate = on(host);
    return candidate != null && candidate.tryOn(host) != null;
  }

  boolean hasPhysicalRoomOn(Host host) {
    Candidate<?> candidate = on(host);
    return candidate != null && candidate.hasPhysicalRoom(host);
  }

  /**
   * Why a quota rejects a job of this shape that arrives now; null unless that holds on all its
   * nodes.
   */
  @Nullable String rejection() {
    return account != null
            && candidates.stream().allMatch(candidate -> candidate.rejection() != null)
        ? candidates.get(0).rejection()
        : null;
  }

  /** Whether what its namespace uses would keep it even off the empty nodes. */
  boolean isOverQuota() {
    return account != null
        && candidates.stream().noneMatch(candidate -> candidate.fitsAnEmptyNode(true))
        && candidates.stream().anyMatch(candidate -> candidate.fitsAnEmptyNode(false));
  }

  /** The surprises of production that it meets on any kind of node. */
  Set<String> cautions() {
    return cautions;
  }

  /** What all the nodes that could take it have in common, such as their pool, if anything. */
  Optional<String> only(Function<Candidate<?>, Stream<String>> values) {
    List<String> found = candidates.stream().flatMap(values).distinct().limit(2).toList();
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }
}
