package io.github.xpusim.spi;

import io.github.xpusim.model.Job;
import java.util.Comparator;

/** Decides which waiting job is tried next. It holds no mutable state. */
public interface QueuePolicy {
  /** The order of the queue. Jobs that compare equal stay in order of arrival. */
  Comparator<Job> order();

  /** One scheduling pass, after the completions and arrivals of an instant. */
  void schedule(Backlog backlog);
}
