package io.github.xpusim.internal.core.engine;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.Status;
import io.github.xpusim.internal.core.metrics.Waits;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Request;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows one job through a replay. */
final class Investigator implements Simulation.Watcher {
  private static final int MOST_HOLDERS = 5;

  private final long sequence;
  private final Simulation simulation;
  private final PriorityQueue<Inquiry.Holder> holders =
      new PriorityQueue<>(Comparator.comparingDouble(this::weight));
  private final List<JobOutcome> justEnded = new ArrayList<>();
  private @Nullable Ticket ticket;
  private Inquiry.@Nullable Arrival arrival;
  private @Nullable Inquiry found;
  private long holderCount;

  Investigator(
      long sequence, RunSetup setup, WorkloadProfile profile, Supplier<@Nullable Job> source) {
    this.sequence = sequence;
    this.simulation = new Simulation(setup, profile, source, this::ended, this);
  }

  Optional<Inquiry> replay() {
    while (found == null && simulation.step()) {
      justEnded.clear();
      if (ticket != null && found == null && arrival == null) {
        arrival = look(ticket);
      }
    }
    if (found == null) {
      simulation.finish();
    }
    return Optional.ofNullable(found);
  }

  @Override
  public void arrived(Ticket newcomer) {
    if (newcomer.sequence == sequence) {
      ticket = newcomer;
    }
  }

  @Override
  public void starting(Ticket starter, Placement<?> placement, Waits waits) {
    if (starter.sequence != sequence) {
      return;
    }
    long now = simulation.nowMs();
    Node node = placement.host().node;
    simulation
        .running()
        .forEach(execution -> count(execution.outcome(Status.RUNNING, "", Job.FOREVER)));
    JobOutcome.Stay stay =
        new JobOutcome.Stay(node, placement.booking().shares(), now, Job.FOREVER, 0);
    found =
        new Inquiry(
            new JobOutcome(
                sequence, starter.job, Status.RUNNING, "", waits, node.vendor(), node.pool(), stay),
            arrival,
            Survey.of(starter.shape, simulation.fleet(), placement.host()),
            holders(),
            justEnded.stream()
                .filter(
                    ended ->
                        waits.total() > 0
                            && requireNonNull(ended.stay()).node().position() == node.position())
                .map(ended -> ended.job().id())
                .toList());
  }

  private void ended(JobOutcome outcome) {
    if (found != null) {
      return;
    }
    if (outcome.sequence() == sequence) {
      found =
          new Inquiry(
              outcome,
              arrival == null && ticket != null ? look(ticket) : arrival,
              null,
              holders(),
              List.of());
    } else if (outcome.stay() != null) {
      justEnded.add(outcome);
      count(outcome);
    }
  }

  private Inquiry.Arrival look(Ticket waiting) {
    NavigableSet<Ticket> ahead = simulation.waiting().headSet(waiting, false);
    return new Inquiry.Arrival(
        Survey.of(waiting.shape, simulation.fleet(), null),
        ahead.size(),
        ahead.isEmpty() ? "" : ahead.first().job.id());
  }

  private void count(JobOutcome other) {
    JobOutcome.Stay stay = requireNonNull(other.stay());
    if (ticket == null
        || ticket.shape.on(simulation.fleet().hosts().get(stay.node().position())) == null) {
      return;
    }
    long overlap =
        Math.min(stay.endMs(), simulation.nowMs())
            - Math.max(stay.startMs(), ticket.job.submitMs());
    Inquiry.Holder holder = new Inquiry.Holder(other.job(), stay.node(), stay.shares(), overlap);
    if (weight(holder) > 0) {
      holderCount++;
      holders.add(holder);
      if (holders.size() > MOST_HOLDERS) {
        holders.remove();
      }
    }
  }

  /** Card time; for a job that wants no cards, CPU time. */
  private double weight(Inquiry.Holder holder) {
    Request request = holder.job().request();
    double amount = (double) request.cpuMilli();
    if (!requireNonNull(ticket).job.request().devices().isEmpty()) {
      amount =
          holder.shares().stream()
              .mapToDouble(
                  share ->
                      request
                          .devices()
                          .get(share.part())
                          .shareOf(holder.node().devices().get(share.device()).model()))
              .sum();
    }
    return amount * (double) holder.overlapMs();
  }

  private Inquiry.Holders holders() {
    return new Inquiry.Holders(
        holderCount,
        holders.stream().sorted(Comparator.comparingDouble(this::weight).reversed()).toList());
  }
}
