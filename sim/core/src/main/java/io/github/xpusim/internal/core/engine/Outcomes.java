package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.metrics.Attempt;
import io.github.xpusim.internal.core.metrics.ClusterMeter;
import io.github.xpusim.internal.core.metrics.JobMeter;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.RunFigures;
import io.github.xpusim.internal.core.metrics.Status;
import io.github.xpusim.internal.core.metrics.Waits;
import io.github.xpusim.internal.core.metrics.Window;
import io.github.xpusim.model.Job;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Gives every job its one ending, and passes it on. */
final class Outcomes {

  private final JobMeter meter;
  private final Site site;
  private final Consumer<JobOutcome> sink;
  private final Map<NodeGroup<?>, List<String>> pools = new HashMap<>();

  Outcomes(Window window, Site site, Consumer<JobOutcome> sink) {
    this.site = site;
    this.meter = new JobMeter(window);
    this.sink = sink;
  }

  /** Once every job has ended. */
  RunFigures figures(ClusterMeter cluster) {
    return meter.finish(cluster);
  }

  /** Ends a job that is on no node. */
  void unserved(Ticket ticket, Status status, String reason) {
    Waits waits = ticket.past.waits();
    List<Attempt> attempts = ticket.past.attempts();
    if (!attempts.isEmpty()) {
      add(
          JobOutcome.evicted(
              ticket.sequence, ticket.job, status, reason, waits, attempts, Job.FOREVER));
      return;
    }
    String pool = ticket.shape.only(this::poolsOf).orElse(JobOutcome.UNPLACED);
    add(
        new JobOutcome(
            ticket.sequence,
            ticket.job,
            status,
            reason,
            waits,
            vendorOf(ticket.shape),
            pool,
            null,
            List.of()));
  }

  private Stream<String> poolsOf(Candidate<?> candidate) {
    Stream<String> names =
        candidate.group.hosts.stream()
            .filter(host -> !candidate.barred.contains(host))
            .map(host -> host.node.pool());
    return candidate.barred.isEmpty()
        ? pools.computeIfAbsent(candidate.group, unused -> names.distinct().toList()).stream()
        : names;
  }

  private static String vendorOf(Shape shape) {
    if (shape.request.devices().isEmpty()) {
      return JobOutcome.NONE;
    }
    List<String> asked = shape.request.devices().get(0).filter().vendors();
    return shape
        .only(candidate -> Stream.of(candidate.group.sample().vendor()))
        .orElse(asked.size() == 1 ? asked.get(0) : JobOutcome.UNPLACED);
  }

  void add(JobOutcome outcome) {
    meter.add(outcome, site.isResident(outcome));
    sink.accept(outcome);
  }
}
