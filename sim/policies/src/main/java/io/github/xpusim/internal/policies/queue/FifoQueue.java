package io.github.xpusim.internal.policies.queue;

import io.github.xpusim.spi.Backlog;

/** First come, first served, whatever the priorities. */
public final class FifoQueue extends SimpleQueue {
  @Override
  public String name() {
    return "fifo";
  }

  @Override
  public String summary() {
    return "Strictly by arrival; the head blocks the rest.";
  }

  @Override
  public void schedule(Backlog backlog) {
    while (backlog.startFirst()) {
      // Until the head does not fit.
    }
  }
}
