package io.github.xpusim.internal.formats.workload;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.random.KeyedRandom;
import io.github.xpusim.internal.core.text.Plurals;
import io.github.xpusim.internal.formats.trace.JobStream;
import io.github.xpusim.model.Job;
import io.github.xpusim.spi.Notes;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Finds the jobs that share an id. */
final class DuplicateIds implements Consumer<Job> {
  private String lastId = "";

  /** Ids that count up, as most do, cannot repeat. Then there is nothing to sort. */
  private boolean ascending = true;

  @Override
  public void accept(Job job) {
    String id = job.id();
    ascending =
        ascending
            && (id.length() == lastId.length()
                ? id.compareTo(lastId) > 0
                : id.length() > lastId.length());
    lastId = id;
  }

  /** Once all of these jobs have been accepted. */
  void report(JobSpool jobs, Notes notes) {
    if (ascending) {
      return;
    }
    LongStream.Builder keys = LongStream.builder();
    jobs.forEach(job -> keys.add(KeyedRandom.key(job.id())));
    long[] sorted = keys.build().toArray();
    Arrays.sort(sorted);
    long repeats = 0;
    long repeated = 0;
    for (int i = 1; i < sorted.length; i++) {
      if (sorted[i] == sorted[i - 1] && repeats++ == 0) {
        repeated = sorted[i];
      }
    }
    if (repeats > 0) {
      notes.warn(
          "Duplicate ids: the id of another job, such as '%s', is repeated by %s. All of them run; check that no rows were exported twice."
              .formatted(idWith(repeated, jobs), Plurals.count(repeats, "job")));
    }
  }

  private static String idWith(long key, JobSpool jobs) {
    try (JobStream all = jobs.open()) {
      String id = requireNonNull(all.next()).id();
      while (KeyedRandom.key(id) != key) {
        id = requireNonNull(all.next()).id();
      }
      return id;
    }
  }
}
