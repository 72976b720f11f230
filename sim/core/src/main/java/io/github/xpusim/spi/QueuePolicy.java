package io.github.xpusim.spi;

import io.github.xpusim.model.Job;
import java.util.Comparator;

/** Decides which waiting job is tried next. It holds no mutable state. */
public interface QueuePolicy {
  /** The order of the queue. Jobs that compare equal stay in order of arrival. */
  Comparator<Job> order();

  /** One scheduling pass, after the completions and arrivals of an instant. */
  void schedule(Backlog backlog);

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
}
