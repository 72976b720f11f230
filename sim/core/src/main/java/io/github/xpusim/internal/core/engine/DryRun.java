package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.physical.Occupancy;
import io.github.xpusim.internal.core.supply.Supply;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Node;
import io.github.xpusim.spi.Share;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A cluster with no clock and no queue, on which jobs are placed one by one and can be taken off
 * again.
 */
public final class DryRun {

  /** Where a job went. */
  public record Landing(Node node, List<Share> shares) {}

  private record Held(Placement<?> placement, Occupancy occupancy) {}

  private final Fleet fleet;
  private final Supply.Plan supply;
  private final Shapes shapes;
  private final NodeSearch search;
  private final Deque<Held> held = new ArrayDeque<>();

  /** The machines that were cut to a job, and take no other. */
  private final Set<Host> leased = new HashSet<>();

  private int displaced;

  /**
   * Starts with the site's residents.
   *
   * @param selectorKeys the labels that the jobs to come select nodes by
   * @param supply is asked only which jobs it keeps off which nodes, and which nodes it leases
   */
  public DryRun(Site site, Set<String> selectorKeys, Supply.Plan supply) {
    this.supply = supply;
    fleet = new Fleet(site, selectorKeys, supply);
    shapes = new Shapes(fleet, supply);
    search = new NodeSearch(fleet, site);
    site.staying().forEach(resident -> hold(resident.job(), Adoption.of(resident, fleet)));
    for (Job job : site.moving(0)) {
      displaced += place(job).isEmpty() ? 1 : 0;
    }
  }

  /** The rescheduled residents that found no place. */
  public int displaced() {
    return displaced;
  }

  /** Why the job would be rejected or could never run, if so. */
  public Optional<Hopeless> hopeless(Job job) {
    return Hopeless.of(job, shapes.of(job), fleet);
  }

  /** The pools of those of these nodes that would take the job when empty. */
  public List<String> poolsFor(Job job, Predicate<Node> among) {
    return fleet.hosts().stream()
        .filter(shapes.of(job)::couldUse)
        .map(host -> host.node)
        .filter(among)
        .map(Node::pool)
        .distinct()
        .toList();
  }

  /** What each node says to the job now. */
  public Survey survey(Job job) {
    Placement<?> placement = best(job);
    return Survey.of(shapes.of(job), fleet, placement == null ? null : placement.host());
  }

  /** Books the job, if it is admitted and fits. */
  public Optional<Landing> place(Job job) {
    Placement<?> placement = best(job);
    if (placement == null) {
      return Optional.empty();
    }
    hold(job, placement);
    return Optional.of(new Landing(placement.host().node, placement.booking().shares()));
  }

  /** Takes off the jobs that were placed last. */
  public void undo(int jobs) {
    for (int i = 0; i < jobs; i++) {
      Held last = held.pop();
      leased.remove(last.placement.host());
      last.placement.release();
      last.occupancy.release();
    }
  }

  private @Nullable Placement<?> best(Job job) {
    Shape shape = shapes.of(job);
    return shape.rejection() != null
        ? null
        : search.best(
            new Ticket(job, 0, shape),
            leased.isEmpty() ? NodeSearch.ANY : next -> !leased.contains(next.host()));
  }

  private void hold(Job job, Placement<?> placement) {
    placement.commit();
    if (supply.leases(placement.host().node)) {
      leased.add(placement.host());
    }
    held.push(
        new Held(
            placement,
            new Occupancy(job, placement.host().physical, placement.booking().shares(), () -> {})));
  }
}
