package io.github.xpusim.internal.policies.queue;

import io.github.xpusim.spi.Backlog;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.QueuePolicy;
import io.github.xpusim.spi.QueueType;

/**
 * Conservative backfilling (Mu'alem and Feitelson, 2001): every job is promised a start as it
 * arrives, and no later job may put that off. When a job ends, the promises move up in turn.
 */
public final class ConservativeQueue implements QueueType<BackfillSettings> {
  @Override
  public String name() {
    return "conservative";
  }

  @Override
  public String summary() {
    return "Backfill: every job gets a reservation as it arrives, and none is ever delayed.";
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
        backlog.reservations().reserveRest();
      }

      @Override
      public void freed(Backlog backlog) {
        backlog.reservations().reserveAgain();
      }

      @Override
      public void schedule(Backlog backlog) {
        backlog.reservations().startDue();
      }
    };
  }
}
