package io.github.xpusim.internal.core.engine.queue;

import static io.github.xpusim.spi.JobQueue.NEVER;

import io.github.xpusim.internal.core.engine.placement.TentativeChanges;
import io.github.xpusim.internal.core.engine.state.PendingJob;
import io.github.xpusim.internal.core.engine.state.Placement;
import io.github.xpusim.internal.core.engine.state.RunningJob;
import io.github.xpusim.internal.core.physical.NodeState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Supposes things of jobs, on the nodes and in the queue's reservations alike, until the changes
 * are closed.
 */
public final class Suppositions {
  private final @Nullable ReservationTable reservations;

  Suppositions(@Nullable ReservationTable reservations) {
    this.reservations = reservations;
  }

  /** Supposes that the job has left its nodes. */
  public void left(RunningJob running, TentativeChanges changes) {
    changes.removeJob(running);
    if (reservations != null) {
      changes.onClose(reservations.supposeLeft(running));
    }
  }

  /** The same for a job's start. */
  public void started(PendingJob pending, List<Placement<?>> placements, TentativeChanges changes) {
    placements.forEach(placement -> changes.add(placement, pending.requestClass));
    if (pending.requestClass.gang.distinctNodes()) {
      // They were closed only to the gang's own replicas.
      placements.forEach(placement -> changes.setState(placement.host(), NodeState.READY));
    }
    changes.charge(pending.requestClass.charge, 1);
    if (reservations != null) {
      changes.onClose(reservations.supposeStarted(pending, placements));
    }
  }

  /** Under a queue that makes reservations, supposes that the job has one. */
  public void reserved(PendingJob pending, TentativeChanges changes) {
    if (reservations != null
        && reservations.startMs(pending) == NEVER
        && reservations.reserve(pending)) {
      changes.onClose(() -> reservations.cancel(pending));
    }
  }

  /** Supposes that the job has no reservation. */
  public void unreserved(PendingJob pending, TentativeChanges changes) {
    if (reservations != null) {
      changes.onClose(reservations.supposeCancelled(pending));
    }
  }
}
