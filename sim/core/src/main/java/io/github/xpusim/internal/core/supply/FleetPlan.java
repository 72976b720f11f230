package io.github.xpusim.internal.core.supply;

import io.github.xpusim.model.Gang;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Request;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A scenario's provisions, for one run.
 *
 * @param timeZero the date and time at time 0
 */
public record FleetPlan(
    List<Node> nodes, Provisions provisions, Instant timeZero, long seed, Journal journal)
    implements Supply.Plan {

  /** The plan, or {@link Supply.Plan#FIXED} if there is nothing to plan. */
  public static Supply.Plan of(
      List<Node> nodes, Provisions provisions, Instant timeZero, long seed, Journal journal) {
    return provisions.equals(Provisions.NONE)
        ? FIXED
        : new FleetPlan(nodes, provisions, timeZero, seed, journal);
  }

  @Override
  public Supply start(Machinery machinery, long startMs) {
    return new FleetSupply(new Yard(this, machinery, startMs));
  }

  @Override
  public boolean evicts() {
    return provisions.dependsOnSeed()
        || provisions.events().stream().anyMatch(event -> event.action() != FleetEvent.Action.ADD)
        || provisions.scaled().stream().anyMatch(each -> each.autoscaler().evicts());
  }

  @Override
  public Optional<String> refusal(Node node, Request request, Gang gang) {
    return lessorOf(node).flatMap(each -> each.autoscaler().refusal(node.pool(), request, gang));
  }

  @Override
  public boolean leases(Node node) {
    return lessorOf(node).isPresent();
  }

  private Optional<ScaledPools> lessorOf(Node node) {
    return provisions.scaled().stream()
        .filter(each -> each.autoscaler().cutsMachinesToJobs())
        .filter(each -> each.pools().stream().anyMatch(pool -> pool.contains(node.position())))
        .findFirst();
  }

  @Override
  public boolean leases() {
    return provisions.scaled().stream().anyMatch(each -> each.autoscaler().cutsMachinesToJobs());
  }
}
