package io.github.xpusim.internal.policies.queue;

import io.github.xpusim.model.Job;
import io.github.xpusim.spi.Backlog;
import java.util.Comparator;

/** kube-scheduler's order, with a pending pod tried again the moment that anything changes. */
public final class KubernetesQueue extends SimpleQueue {
  @Override
  public String name() {
    return "kubernetes";
  }

  @Override
  public String summary() {
    return "By priority, then arrival; a job that does not fit blocks nobody.";
  }

  @Override
  public Comparator<Job> order() {
    return (a, b) -> Integer.compare(b.priority(), a.priority());
  }

  @Override
  public void schedule(Backlog backlog) {
    while (backlog.startFirstThatFits()) {
      // Each start may let an earlier job fit, so the search begins at the head again.
    }
  }
}
