package io.github.xpusim.internal.core.engine.whatif;

import io.github.xpusim.internal.core.engine.placement.NodeSearch;
import io.github.xpusim.internal.core.engine.placement.Unschedulable;
import io.github.xpusim.internal.core.engine.setup.ClusterSetup;
import io.github.xpusim.internal.core.engine.state.Fleet;
import io.github.xpusim.internal.core.engine.state.Host;
import io.github.xpusim.internal.core.engine.state.PendingJob;
import io.github.xpusim.internal.core.engine.state.Placement;
import io.github.xpusim.internal.core.engine.state.RequestClasses;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.JobStatus;
import io.github.xpusim.internal.core.metrics.PackingFigures;
import io.github.xpusim.internal.core.metrics.WaitsByCause;
import io.github.xpusim.internal.core.metrics.meter.PackingMeter;
import io.github.xpusim.internal.core.packing.PackingArrivals;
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
public final class PackingExperiment {
  private static final String NO_ROOM = "no node could take it when it arrived";

  private final Fleet fleet;
  private final RequestClasses requestClasses;
  private final NodeSearch search;
  private final PackingArrivals arrivals;
  private final PackingMeter meter;
  private final Map<String, Long> warnings = new TreeMap<>();
  private long sequence;

  /**
   * An empty cluster; the cluster's existing pods are left out.
   *
   * @param list the jobs that the arrivals are drawn from, and that fragmentation is measured for
   * @param lastPercent where the curve ends
   */
  public PackingExperiment(ClusterSetup cluster, List<Job> list, int lastPercent) {
    Set<String> selectorKeys = new HashSet<>();
    list.forEach(job -> selectorKeys.addAll(job.request().labelKeys()));
    fleet = new Fleet(cluster, selectorKeys);
    requestClasses = new RequestClasses(fleet);
    search = new NodeSearch(fleet, cluster);
    arrivals = new PackingArrivals(list, cluster.nodes());
    meter =
        new PackingMeter(
            fleet.hosts().stream().map(host -> host.physical).toList(),
            TargetWorkload.of(list.stream().map(Job::request)),
            lastPercent);
  }

  /** See {@link PackingArrivals#arrivals}. */
  public List<Job> arrivals(double fill, long seed) {
    return arrivals.arrivals(fill, seed);
  }

  /** Places the next job, or turns it away. */
  public JobOutcome offer(Job job) {
    PendingJob pending = new PendingJob(job, sequence++, requestClasses.of(job));
    pending.requestClass.warnings().forEach(caution -> warnings.merge(caution, 1L, Long::sum));
    JobOutcome outcome =
        Unschedulable.of(job, pending.requestClass, fleet)
            .map(why -> outcome(pending, why.status(), why.reason(), null))
            .orElseGet(() -> place(pending));
    meter.add(outcome, arrivals.demand(job));
    return outcome;
  }

  private JobOutcome place(PendingJob pending) {
    Placement<?> placement = search.best(pending, NodeSearch.ANY);
    if (placement == null) {
      return outcome(pending, JobStatus.DROPPED, NO_ROOM, null);
    }
    Host host = placement.host();
    List<Share> shares = placement.booking().shares();
    placement.commit();
    double pressure = new Occupancy(pending.job, host.physical, shares, () -> {}).memoryPressure();

    return outcome(
        pending,
        JobStatus.RUNNING,
        "",
        new JobOutcome.Stay(host.node, host.position, shares, 0, Job.FOREVER, pressure));
  }

  private static JobOutcome outcome(
      PendingJob pending, JobStatus status, String reason, JobOutcome.@Nullable Stay stay) {
    return new JobOutcome(
        pending.sequence,
        pending.job,
        status,
        reason,
        WaitsByCause.NONE,
        stay == null ? JobOutcome.UNPLACED : stay.node().vendor(),
        stay == null ? JobOutcome.UNPLACED : stay.node().pool(),
        stay,
        List.of());
  }

  public PackingFigures figures() {
    return meter.finish();
  }

  /** For each surprise of production, the jobs that met it. */
  public Map<String, Long> warnings() {
    return warnings;
  }
}
