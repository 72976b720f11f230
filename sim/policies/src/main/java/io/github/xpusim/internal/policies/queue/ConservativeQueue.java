package io.github.xpusim.internal.policies.queue;

import io.github.xpusim.spi.Backlog;

/**
 * Conservative backfilling (Mu'alem and Feitelson, 2001): every job is promised a start as it
 * arrives, and no later job may put that off. When a job ends, the promises move up in turn.
 */
public final class ConservativeQueue extends BackfillQueue {
  @Override
  public String name() {
    return "conservative";
  }

  @Override
  public String summary() {
    return "Backfill: every job gets a reservation as it arrives, and none is ever delayed.";
  }

  @Override
  void arrived(Backlog backlog) {
    backlog.reservations().reserveRest();
  }

  @Override
  void freed(Backlog backlog) {
    backlog.reservations().reserveAgain();
  }

  @Override
  void schedule(Backlog backlog) {
    backlog.reservations().startDue();
  }
}
