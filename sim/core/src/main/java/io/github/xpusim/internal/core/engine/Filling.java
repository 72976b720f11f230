package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.metrics.FillFigures;
import io.github.xpusim.internal.core.metrics.FillMeter;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.Status;
import io.github.xpusim.internal.core.metrics.Waits;
import io.github.xpusim.internal.core.packing.Inflation;
import io.github.xpusim.internal.core.packing.TargetWorkload;
import io.github.xpusim.internal.core.physical.Occupancy;
import io.github.xpusim.model.Job;
import io.github.xpusim.spi.Share;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The packing experiment of Weng et al. (USENIX ATC 2023). There is no clock and no queue: jobs
 * come to an empty cluster one by one and never leave, and one that does not fit is dropped.
 */
public final class Filling {
  private static final String NO_ROOM = "no node could take it when it arrived";

  private final Fleet fleet;
  private final Shapes shapes;
  private final NodeSearch search;
  private final Inflation inflation;
  private final FillMeter meter;
  private final Map<String, Long> cautions = new TreeMap<>();
  private long sequence;

  /**
   * An empty cluster; the site's residents are left out.
   *
   * @param list the jobs that the arrivals are drawn from, and that fragmentation is measured for
   * @param lastPercent where the curve ends
   */
  public Filling(Site site, List<Job> list, int lastPercent) {
    Set<String> selectorKeys = new HashSet<>();
    list.forEach(job -> selectorKeys.addAll(job.request().nodeSelector().keySet()));
    fleet = new Fleet(site, selectorKeys);
    shapes = new Shapes(fleet);
    search = new NodeSearch(fleet, site);
    inflation = new Inflation(list, site.nodes());
    meter =
        new FillMeter(
            fleet.hosts().stream().map(host -> host.physical).toList(),
            TargetWorkload.of(list.stream().map(Job::request)),
            lastPercent);
  }

  /** Places the next job, or turns it away. */
  public JobOutcome offer(Job job) {
    Ticket ticket = new Ticket(job, sequence++, shapes.of(job));
    ticket.shape.cautions().forEach(caution -> cautions.merge(caution, 1L, Long::sum));
    JobOutcome outcome =
        Hopeless.of(job, ticket.shape, fleet)
            .map(why -> outcome(ticket, why.status(), why.reason(), null))
            .orElseGet(() -> place(ticket));
    meter.add(outcome, inflation.demand(job));
    return outcome;
  }

  private JobOutcome place(Ticket ticket) {
    Placement<?> placement = search.best(ticket, NodeSearch.ANY);
    if (placement == null) {
      return outcome(ticket, Status.DROPPED, NO_ROOM, null);
    }
    Host host = placement.host();
    List<Share> shares = placement.booking().shares();
    placement.commit();
    double pressure = new Occupancy(ticket.job, host.physical, shares, () -> {}).memoryPressure();

    return outcome(
        ticket,
        Status.RUNNING,
        "",
        new JobOutcome.Stay(host.node, shares, 0, Job.FOREVER, pressure));
  }

  private static JobOutcome outcome(
      Ticket ticket, Status status, String reason, JobOutcome.@Nullable Stay stay) {
    return new JobOutcome(
        ticket.sequence,
        ticket.job,
        status,
        reason,
        Waits.NONE,
        stay == null ? JobOutcome.UNPLACED : stay.node().vendor(),
        stay == null ? JobOutcome.UNPLACED : stay.node().pool(),
        stay,
        List.of());
  }

  public FillFigures figures() {
    return meter.finish();
  }

  /** For each surprise of production, the jobs that met it. */
  public Map<String, Long> cautions() {
    return cautions;
  }
}
