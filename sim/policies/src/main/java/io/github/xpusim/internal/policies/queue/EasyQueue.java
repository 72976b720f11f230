package io.github.xpusim.internal.policies.queue;

import io.github.xpusim.spi.Backlog;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.QueuePolicy;
import io.github.xpusim.spi.QueueType;
import io.github.xpusim.spi.Reservations;

/**
 * EASY backfilling (Lifka, 1995): only the first job that must wait has a reservation, and any
 * other may overtake it if that does not put it off. The reservation is made afresh on each pass.
 */
public final class EasyQueue implements QueueType<BackfillSettings> {
  @Override
  public String name() {
    return "easy";
  }

  @Override
  public String summary() {
    return "Backfill: a job may overtake the head if it does not delay the head's reservation.";
  }

  @Override
  public Class<BackfillSettings> settings() {
    return BackfillSettings.class;
  }

  @Override
  public QueuePolicy create(BackfillSettings settings, Notes notes) {
    notes.assume(BackfillSettings.ASSUMPTION);
    return new Discipline.Policy(settings, notes) {
      @Override
      public boolean backfills() {
        return true;
      }

      @Override
      public void arrived(Backlog backlog) {
        schedule(backlog);
      }

      @Override
      public void freed(Backlog backlog) {
        schedule(backlog);
      }

      @Override
      public void schedule(Backlog backlog) {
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
    };
  }
}
