package io.github.xpusim.internal.core.engine;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.model.Job;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Shares;
import io.github.xpusim.spi.FairShare;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Each owner's decayed use of the cluster, for a {@link FairShare} order. */
final class Standings {
  /** One owner. */
  final class Standing {
    /** Its use as of the last revision. Waiting jobs are sorted by it. */
    double rank;

    private int waiting;
    private double use;
    private long cardShares;
    private long cpuMilli;
    private long sinceMs = Long.MIN_VALUE;

    private void catchUp(long nowMs) {
      if (sinceMs != Long.MIN_VALUE && nowMs > sinceMs) {
        double kept = StrictMath.pow(0.5, (double) (nowMs - sinceMs) / (double) rule.halfLifeMs());
        double rate =
            Math.max((double) cardShares / allCardShares, (double) cpuMilli / allCpuMilli);
        use = use * kept + rate * (1 - kept);
      }
      sinceMs = nowMs;
    }
  }

  private final FairShare rule;
  private final double allCardShares;
  private final double allCpuMilli;
  private final Map<String, Standing> owners = new HashMap<>();
  private long revisedPeriod = Long.MIN_VALUE;

  Standings(FairShare rule, List<Node> nodes) {
    this.rule = rule;
    allCardShares =
        Math.max(1, nodes.stream().mapToDouble(node -> node.devices().size()).sum() * Shares.WHOLE);
    allCpuMilli = Math.max(1, nodes.stream().mapToDouble(node -> (double) node.cpuMilli()).sum());
  }

  void joins(Ticket ticket) {
    ticket.standing = of(ticket.job);
    ticket.standing.waiting++;
  }

  void leaves(Ticket ticket) {
    requireNonNull(ticket.standing).waiting--;
  }

  /** The job starts to use its nodes with 1, and stops with -1. */
  void uses(Execution execution, int sign, long nowMs) {
    Standing standing = of(execution.job);
    standing.catchUp(nowMs);
    standing.cardShares += sign * execution.cardShares();
    standing.cpuMilli += sign * execution.job.request().cpuMilli() * execution.placements.size();
  }

  /**
   * Revises the ranks, if a new period has begun.
   *
   * @param resort is handed the change to make while no job is in the queue, if it moves any
   */
  void revise(long nowMs, Consumer<Runnable> resort) {
    long period = Math.floorDiv(nowMs, rule.periodMs());
    if (period == revisedPeriod) {
      return;
    }
    revisedPeriod = period;
    owners.values().forEach(standing -> standing.catchUp(nowMs));
    Runnable change = () -> owners.values().forEach(standing -> standing.rank = standing.use);
    if (keepsOrder()) {
      change.run();
    } else {
      resort.accept(change);
    }
  }

  private boolean keepsOrder() {
    List<Standing> queued =
        owners.values().stream()
            .filter(standing -> standing.waiting > 0)
            .sorted(Comparator.comparingDouble(standing -> standing.rank))
            .toList();
    for (int i = 1; i < queued.size(); i++) {
      Standing a = queued.get(i - 1);
      Standing b = queued.get(i);
      if (Double.compare(a.rank, b.rank) != Double.compare(a.use, b.use)) {
        return false;
      }
    }
    return true;
  }

  private Standing of(Job job) {
    return owners.computeIfAbsent(rule.owner().apply(job), unused -> new Standing());
  }
}
