package io.github.xpusim.spi;

import io.github.xpusim.model.Job;
import java.util.Comparator;
import java.util.Optional;

/**
 * Decides which waiting job is tried next, and who is evicted. It holds no mutable state, and is
 * shared between threads.
 */
public interface QueuePolicy {
  /**
   * A job's place in the queue, lowest first. Equal ranks go by {@link #fairShare}, then by {@link
   * #tieBreak}, then by arrival. It must depend on the job alone.
   */
  long rank(Job job);

  /** The order of jobs that {@link #rank} and {@link #fairShare} leave equal. */
  default Optional<Comparator<Job>> tieBreak() {
    return Optional.empty();
  }

  /** One scheduling pass, after the completions and arrivals of an instant. */
  void schedule(Backlog backlog);

  /** If present, jobs of equal {@link #rank} go by their owners' recent use. */
  default Optional<FairShare> fairShare() {
    return Optional.empty();
  }

  /** Whether a job that does not fit evicts the fewest jobs of lower priority that make room. */
  default boolean preempts() {
    return false;
  }

  /** If above 0, there is a pass only at the multiples of this time. */
  default long cycleMs() {
    return 0;
  }

  /**
   * If above 0, {@link Backlog#startFirstThatFits} tries a job only when it arrives and at each
   * multiple of this time after that.
   */
  default long retryDelayMs() {
    return 0;
  }

  /**
   * How many nodes that pass the host's filters (CPU, memory, labels, taints) a job's allocator
   * chooses among. The search for them goes round the cluster, resuming where the last one stopped.
   */
  default int nodesToFind(int nodes) {
    return nodes;
  }

  /** Whether a node must also pass the allocator to count among {@link #nodesToFind}. */
  default boolean findsByCards() {
    return false;
  }

  /**
   * Whether it makes {@link Reservations}. Then an instant's events come one by one: the arrivals,
   * and after them the ends in the order that the jobs started. A job that reaches its estimate has
   * left before the first of them.
   */
  default boolean backfills() {
    return false;
  }

  /** If it {@link #backfills}: a job has arrived. */
  default void arrived(Backlog backlog) {}

  /** If it {@link #backfills}: a job has ended, or nodes have come or gone. */
  default void freed(Backlog backlog) {}
}
