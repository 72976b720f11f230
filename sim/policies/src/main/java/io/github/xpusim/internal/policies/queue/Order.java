package io.github.xpusim.internal.policies.queue;

import io.github.xpusim.model.Job;
import java.util.Comparator;

/** What a queue is sorted by. Jobs that it does not tell apart stay in order of arrival. */
public enum Order {
  PRIORITY,
  ARRIVAL,
  /** By time limit, or for a job without one by duration. */
  SHORTEST,
  /** By priority, then by recent use. */
  FAIR_SHARE;

  Comparator<Job> comparator() {
    return switch (this) {
      case PRIORITY, FAIR_SHARE -> (a, b) -> Integer.compare(b.priority(), a.priority());
      case ARRIVAL -> Comparator.comparingLong(Job::submitMs);
      case SHORTEST ->
          Comparator.comparingLong(
              job -> job.timeLimitMs() != Job.FOREVER ? job.timeLimitMs() : job.durationMs());
    };
  }
}
