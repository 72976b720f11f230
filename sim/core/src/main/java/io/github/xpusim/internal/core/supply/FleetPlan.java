package io.github.xpusim.internal.core.supply;

import io.github.xpusim.model.Node;
import java.time.Instant;
import java.util.List;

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
  public boolean leases() {
    return provisions.scaled().stream().anyMatch(each -> each.autoscaler().cutsMachinesToJobs());
  }
}
