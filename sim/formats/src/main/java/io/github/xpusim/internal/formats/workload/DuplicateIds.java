package io.github.xpusim.internal.formats.workload;

import io.github.xpusim.internal.core.random.Draws;
import io.github.xpusim.internal.formats.io.RecordBuilder;
import io.github.xpusim.internal.formats.io.SortedRecords;
import io.github.xpusim.internal.formats.trace.Tally;
import io.github.xpusim.model.Job;
import io.github.xpusim.spi.Notes;
import java.util.function.Consumer;

/** Finds the jobs that share an id, in bounded memory. */
final class DuplicateIds implements Consumer<Job>, AutoCloseable {
  private final SortedRecords ids = new SortedRecords();
  private final RecordBuilder builder = new RecordBuilder();

  @Override
  public void accept(Job job) {
    builder.putText(job.id());
    builder.addTo(ids, Draws.key(job.id()));
  }

  void report(Notes notes) {
    long repeats = 0;
    String example = "";
    try (SortedRecords.Cursor cursor = ids.cursor()) {
      long previous = cursor.next() ? cursor.key() : 0;
      while (cursor.next()) {
        if (cursor.key() == previous && repeats++ == 0) {
          example = RecordBuilder.text(cursor.record());
        }
        previous = cursor.key();
      }
    }
    if (repeats > 0) {
      notes.warn(
          "Duplicate ids: the id of another job, such as '%s', is repeated by %s. All of them run; check that no rows were exported twice."
              .formatted(example, Tally.count(repeats, "job")));
    }
  }

  @Override
  public void close() {
    ids.close();
  }
}
