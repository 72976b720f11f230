package io.github.xpusim.internal.policies.queue;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.model.Request;
import io.github.xpusim.spi.JobFit;
import io.github.xpusim.spi.JobQueue;
import io.github.xpusim.spi.WaitingJob;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Slurm's partitions in a strict queue. A job that must wait closes the nodes of its partition, and
 * no others. Jobs that name no partition count as one, which has all the nodes.
 */
final class PartitionQueues {
  /** The waiting jobs that name one list of partitions. */
  private static final class PartitionLine {
    final Iterable<WaitingJob> heads;

    /** The head that is to be offered next; null if there is none. */
    @Nullable WaitingJob next;

    Iterator<WaitingJob> rest = Collections.emptyIterator();

    /** The positions of its nodes, once they have been needed. */
    @Nullable BitSet nodes;

    private @Nullable Boolean named;

    PartitionLine(Iterable<WaitingJob> heads) {
      this.heads = heads;
    }

    /** Whether its jobs name any partition. */
    boolean isNamed() {
      if (named == null) {
        named = namesAny(head());
      }
      return named;
    }

    void advance() {
      next = rest.hasNext() ? rest.next() : null;
    }

    WaitingJob head() {
      return requireNonNull(next);
    }
  }

  private final JobQueue queue;
  private final Comparator<WaitingJob> order;

  /** In the order of the heads that were last offered, which an event hardly changes. */
  private final ArrayList<PartitionLine> partitions = new ArrayList<>();

  private @Nullable List<Iterable<WaitingJob>> headsByPartition;

  PartitionQueues(JobQueue queue) {
    this.queue = queue;
    this.order = queue.order();
  }

  /** Starts the first job, or else the first of another partition. Says whether one started. */
  boolean startFirst() {
    WaitingJob first = queue.firstEligible();
    return first != null && (queue.tryStart(first) || (namesAny(first) && startInAnother()));
  }

  private boolean startInAnother() {
    List<WaitingJob> fitting = queue.headsThatFit();
    boolean preempts = queue.hasPreemption();
    int count = preempts || !fitting.isEmpty() ? firstOfEach(queue::isEligible) : 0;
    BitSet closed = new BitSet();
    for (int i = 1, fit = 0; i < count && partitions.get(i - 1).isNamed(); i++) {
      WaitingJob job = partitions.get(i).head();
      closed.or(nodesOf(partitions.get(i - 1)));
      while (fit < fitting.size() && order.compare(fitting.get(fit), job) < 0) {
        fit++;
      }
      if (fit == fitting.size() && !preempts) {
        break;
      }
      boolean fits = fit < fitting.size() && fitting.get(fit).equals(job);
      if ((fits && startOutside(closed, partitions.get(i)))
          || (preempts && queue.find(job) == null && queue.preempt(job))) {
        return true;
      }
    }
    return false;
  }

  private boolean startOutside(BitSet closed, PartitionLine partition) {
    BitSet open = new BitSet();
    open.or(nodesOf(partition));
    open.andNot(closed);
    JobFit fit = open.isEmpty() ? null : queue.find(partition.head(), open::get);
    if (fit != null) {
      queue.start(fit);
    }
    return fit != null;
  }

  private BitSet nodesOf(PartitionLine partition) {
    if (partition.nodes == null) {
      Request request = partition.head().job().request();
      BitSet nodes = new BitSet();
      queue.nodes().forEach(node -> nodes.set(node.position(), request.partitionsInclude(node)));
      partition.nodes = nodes;
    }
    return partition.nodes;
  }

  private static boolean namesAny(WaitingJob job) {
    return !job.job().request().partitions().isEmpty();
  }

  /**
   * Offers the heads in order, until one of each partition is taken. Gives the number taken; their
   * partitions then come first.
   */
  int firstOfEach(Predicate<WaitingJob> takes) {
    if (headsByPartition == null) {
      headsByPartition = queue.groupHeads(Request::partitions);
    }
    while (partitions.size() < headsByPartition.size()) {
      partitions.add(new PartitionLine(headsByPartition.get(partitions.size())));
    }
    for (int i = partitions.size() - 1; i >= 0; i--) {
      partitions.get(i).rest = partitions.get(i).heads.iterator();
      advance(i);
    }
    int taken = 0;
    while (taken < partitions.size() && partitions.get(taken).next != null) {
      if (takes.test(partitions.get(taken).head())) {
        taken++;
      } else {
        advance(taken);
      }
    }
    return taken;
  }

  /** Goes on to a partition's next head, and moves it to its place among those behind it. */
  private void advance(int index) {
    PartitionLine partition = partitions.get(index);
    partition.advance();
    for (int i = index + 1; i < partitions.size() && isBefore(partitions.get(i), partition); i++) {
      Collections.swap(partitions, i - 1, i);
    }
  }

  private boolean isBefore(PartitionLine one, PartitionLine other) {
    return one.next != null && (other.next == null || order.compare(one.next, other.next) < 0);
  }
}
