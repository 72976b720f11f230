package io.github.xpusim.internal.policies.queue;

import io.github.xpusim.spi.Backlog;
import io.github.xpusim.spi.Reservations;

/**
 * EASY backfilling (Lifka, 1995): only the first job that must wait has a reservation, and any
 * other may overtake it if that does not put it off. The reservation is made afresh on each pass.
 */
public final class EasyQueue extends BackfillQueue {
  @Override
  public String name() {
    return "easy";
  }

  @Override
  public String summary() {
    return "Backfill: a job may overtake the head if it does not delay the head's reservation.";
  }

  @Override
  void arrived(Backlog backlog) {
    schedule(backlog);
  }

  @Override
  void freed(Backlog backlog) {
    schedule(backlog);
  }

  @Override
  void schedule(Backlog backlog) {
    while (backlog.startFirst()) {
      // Until the head does not fit.
    }
    Reservations reservations = backlog.reservations();
    if (reservations.anyFits()) {
      reservations.reserveFirst();
      reservations.startAllThatFit();
      reservations.cancelAll();
    }
  }
}
