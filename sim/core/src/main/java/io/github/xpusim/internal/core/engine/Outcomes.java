package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.metrics.ClusterMeter;
import io.github.xpusim.internal.core.metrics.JobMeter;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.RunFigures;
import io.github.xpusim.internal.core.metrics.Status;
import io.github.xpusim.internal.core.metrics.Waits;
import io.github.xpusim.internal.core.metrics.Window;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Gives every job its one ending, and passes it on. */
final class Outcomes {

  private final JobMeter meter;
  private final Consumer<JobOutcome> sink;
  private final Map<NodeGroup<?>, List<String>> pools = new HashMap<>();

  Outcomes(Window window, Consumer<JobOutcome> sink) {
    this.meter = new JobMeter(window);
    this.sink = sink;
  }

  void ran(Execution execution, Status status, String reason, long endMs) {
    add(execution.outcome(status, reason, endMs));
  }

  /** Once every job has ended. */
  RunFigures figures(ClusterMeter cluster) {
    return meter.finish(cluster);
  }

  void neverStarted(Ticket ticket, Status status, String reason, Waits waits) {
    String pool = ticket.shape.only(group -> poolsOf(group).stream()).orElse(JobOutcome.UNPLACED);
    add(
        new JobOutcome(
            ticket.sequence,
            ticket.job,
            status,
            reason,
            waits,
            vendorOf(ticket.shape),
            pool,
            null));
  }

  private List<String> poolsOf(NodeGroup<?> group) {
    return pools.computeIfAbsent(
        group, unused -> group.hosts.stream().map(host -> host.node.pool()).distinct().toList());
  }

  private static String vendorOf(Shape shape) {
    if (shape.request.devices().isEmpty()) {
      return JobOutcome.NONE;
    }
    List<String> asked = shape.request.devices().get(0).filter().vendors();
    return shape
        .only(group -> Stream.of(group.sample().vendor()))
        .orElse(asked.size() == 1 ? asked.get(0) : JobOutcome.UNPLACED);
  }

  private void add(JobOutcome outcome) {
    meter.add(outcome);
    sink.accept(outcome);
  }
}
