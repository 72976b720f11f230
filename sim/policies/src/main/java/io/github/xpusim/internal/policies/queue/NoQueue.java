package io.github.xpusim.internal.policies.queue;

import io.github.xpusim.spi.Backlog;

/** A loss system: nothing waits. */
public final class NoQueue extends SimpleQueue {
  @Override
  public String name() {
    return "none";
  }

  @Override
  public String summary() {
    return "A job is placed when it arrives, or dropped.";
  }

  @Override
  public void schedule(Backlog backlog) {
    while (!backlog.isEmpty()) {
      if (!backlog.startFirst()) {
        backlog.dropFirst("no node had room when it arrived, and there is no queue");
      }
    }
  }
}
