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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
  private final boolean evicts;

  /** As of its last start so far. */
  private @Nullable Inquiry found;

  private boolean settled;
  private long holderCount;

  Investigator(
      long sequence, RunSetup setup, WorkloadProfile profile, Supplier<@Nullable Job> source) {
    this.sequence = sequence;
    this.evicts = setup.evicts();
    this.simulation = new Simulation(setup, profile, source, this::ended, this);
  }

  Optional<Inquiry> replay() {
    while (!settled && simulation.step()) {
      justEnded.clear();
      if (ticket != null && found == null && arrival == null) {
        arrival = look(ticket);
      }
    }
    if (!settled) {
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
  public void evicted(Ticket again) {
    arrived(again);
  }

  @Override
  public void starting(Ticket starter, List<Placement<?>> placements) {
    if (starter.sequence != sequence) {
      return;
    }
    Placement<?> placement = placements.get(0);
    Waits waits = starter.past.waits();
    settled = !evicts && placements.size() == 1;
    long now = simulation.nowMs();
    Node node = placement.host().node;
    if (found == null) {
      simulation
          .running()
          .forEach(execution -> count(execution.outcome(Status.RUNNING, "", Job.FOREVER)));
    }
    JobOutcome.Stay stay =
        new JobOutcome.Stay(node, placement.booking().shares(), now, Job.FOREVER, 0);
    found =
        new Inquiry(
            JobOutcome.started(sequence, starter.job, Status.RUNNING, "", waits, stay, List.of()),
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
    if (settled) {
      return;
    }
    if (outcome.sequence() == sequence) {
      settled = true;
      found =
          found != null
              ? new Inquiry(outcome, arrival, found.placement(), found.holders(), found.freedBy())
              : new Inquiry(
                  outcome,
                  arrival == null && ticket != null ? look(ticket) : arrival,
                  null,
                  holders(),
                  List.of());
    } else if (outcome.stay() != null) {
      justEnded.add(outcome);
      if (found == null) {
        count(outcome);
      }
    }
  }

  private Inquiry.Arrival look(Ticket waiting) {
    List<Host> own =
        simulation.fleet().hosts().stream().filter(waiting.shape::isInItsPartitions).toList();
    Map<List<String>, Boolean> overlaps = new HashMap<>();
    List<Ticket> ahead =
        simulation.waiting().headSet(waiting, false).stream()
            .filter(
                other ->
                    overlaps.computeIfAbsent(
                        other.shape.partitions(),
                        unused -> own.stream().anyMatch(other.shape::isInItsPartitions)))
            .toList();
    return new Inquiry.Arrival(
        Survey.of(waiting.shape, simulation.fleet(), null),
        ahead.size(),
        ahead.isEmpty() ? "" : ahead.get(0).job.id());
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
