package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.metrics.Attempt;
import io.github.xpusim.internal.core.metrics.Waits;
import io.github.xpusim.model.Job;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a job has been through.
 *
 * @param attempts those that ended in an eviction
 * @param savedMs the progress that its checkpoints have kept
 */
record Past(Waits waits, List<Attempt> attempts, long savedMs) {
  static final Past NONE = new Past(Waits.NONE, List.of(), 0);

  Past after(Waits more) {
    return more == Waits.NONE ? this : new Past(waits.plus(more), attempts, savedMs);
  }

  Past after(Attempt evicted, long nowSavedMs) {
    return new Past(waits, with(evicted), nowSavedMs);
  }

  List<Attempt> with(Attempt last) {
    return Stream.concat(attempts.stream(), Stream.of(last)).toList();
  }

  /** The run time that the job still needs when its demand is met in full. */
  long remainingMs(Job job) {
    return job.durationMs() == Job.FOREVER ? Job.FOREVER : job.durationMs() - savedMs;
  }

  boolean wasEvictedAt(long timeMs) {
    return !attempts.isEmpty() && attempts.get(attempts.size() - 1).endMs() == timeMs;
  }
}
