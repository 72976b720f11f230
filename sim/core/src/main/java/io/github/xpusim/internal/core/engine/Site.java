package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Node;
import io.github.xpusim.spi.Allocator;
import io.github.xpusim.spi.Ties;
import java.util.List;

/**
 * A cluster under an allocator: all that decides where a job goes.
 *
 * @param residents the pods that are there at the start
 * @param reschedule whether those that can move are placed anew
 */
public record Site(
    List<Node> nodes,
    List<Resident> residents,
    boolean reschedule,
    Allocator allocator,
    Ties ties,
    long seed,
    Engine engine) {

  public Site with(List<Resident> otherResidents, Allocator otherAllocator) {
    return new Site(nodes, otherResidents, reschedule, otherAllocator, ties, seed, engine);
  }

  /** Whether the job is one of its residents, which come first in a run's order of arrival. */
  public boolean isResident(JobOutcome outcome) {
    return outcome.sequence() < residents.size();
  }

  /** The residents that stay where they are. */
  List<Resident> staying() {
    return residents.stream().filter(resident -> !moves(resident)).toList();
  }

  /** The jobs of the other residents, as submitted at this time. */
  List<Job> moving(long timeMs) {
    return residents.stream()
        .filter(this::moves)
        .map(resident -> resident.job().submittedAt(timeMs))
        .toList();
  }

  private boolean moves(Resident resident) {
    return reschedule && resident.movable();
  }
}
