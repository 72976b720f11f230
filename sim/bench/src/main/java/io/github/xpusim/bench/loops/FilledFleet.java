package io.github.xpusim.bench.loops;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.index.FreeCapacity;
import io.github.xpusim.internal.core.index.MinimumRequest;
import io.github.xpusim.internal.core.index.NodeTree;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.JobStatus;
import io.github.xpusim.internal.core.metrics.WaitsByCause;
import io.github.xpusim.internal.core.physical.Occupancy;
import io.github.xpusim.internal.core.physical.PhysicalNode;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Node;
import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Outcome;
import io.github.xpusim.spi.Ranking;
import io.github.xpusim.spi.Rules;
import io.github.xpusim.spi.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Nodes that are filled to every degree, with their books, their index and claims to try. */
final class FilledFleet<L> {
  private final Rules<L> rules;
  private final List<L> ledgers = new ArrayList<>();
  private final List<Claim<L>> claims = new ArrayList<>();
  private final List<MinimumRequest> minimums = new ArrayList<>();
  private final NodeTree<Integer> tree;
  final List<PhysicalNode> nodes = new ArrayList<>();
  final List<JobOutcome> outcomes = new ArrayList<>();

  FilledFleet(Rules<L> rules, List<Node> alike, List<Job> jobs) {
    this.rules = rules;
    for (Node node : alike) {
      ledgers.add(rules.register(node));
      nodes.add(new PhysicalNode(node));
    }
    for (Job job : jobs) {
      Claim<L> claim =
          ((Outcome.Granted<Claim<L>>) rules.claim(job.request(), ledgers.get(0))).value();
      claims.add(claim);
      minimums.add(MinimumRequest.of(job.request(), claim.need()));
    }
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < jobs.size(); i++) {
      // The lesser of two draws fills the first nodes and leaves the last ones nearly empty.
      place(
          jobs.get(i),
          claims.get(i),
          Math.min(random.nextInt(nodes.size()), random.nextInt(nodes.size())));
    }
    Ranking<L> ranking = requireNonNull(claims.get(0).ranking());
    tree =
        new NodeTree<>(
            IntStream.range(0, ledgers.size()).boxed().toList(),
            node -> node,
            node -> ranking.key(ledgers.get(node)),
            (node, free) -> describe(ledgers.get(node), free));
  }

  Outcome<Booking<L>> fit(int turn) {
    return claims.get(turn % claims.size()).fit(ledgers.get(turn % ledgers.size()));
  }

  int search(int turn) {
    return tree.first(minimums.get(turn % minimums.size()));
  }

  private void describe(L ledger, FreeCapacity free) {
    free.reset(Node.UNLIMITED, Node.UNLIMITED);
    rules.offer(ledger, free);
  }

  private void place(Job job, Claim<L> claim, int at) {
    if (claim.fit(ledgers.get(at)) instanceof Outcome.Granted<Booking<L>> granted) {
      List<Share> shares = granted.value().shares();
      ledgers.set(at, granted.value().addTo(ledgers.get(at)));
      Occupancy held = new Occupancy(job, nodes.get(at), shares, () -> {});
      long endMs = job.submitMs() + job.durationMs();
      JobOutcome.Stay stay =
          new JobOutcome.Stay(
              nodes.get(at).node(), shares, job.submitMs(), endMs, held.memoryPressure());
      outcomes.add(
          JobOutcome.started(
              outcomes.size(), job, JobStatus.COMPLETED, "", WaitsByCause.NONE, stay, List.of()));
    }
  }
}
