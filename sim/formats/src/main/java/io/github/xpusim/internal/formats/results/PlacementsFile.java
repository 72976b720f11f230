package io.github.xpusim.internal.formats.results;

import io.github.xpusim.internal.core.metrics.Attempt;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.model.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** A row for each replica and attempt. It is written only if some job has more than one. */
public final class PlacementsFile implements Consumer<JobOutcome>, AutoCloseable {
  private final RowsByArrival rows =
      new RowsByArrival(
          List.of(
              "id",
              "attempt",
              "replica",
              "start_s",
              "end_s",
              "node",
              "devices",
              "eviction",
              "lost_work_s"));
  private boolean needed;

  @Override
  public void accept(JobOutcome outcome) {
    JobOutcome.Stay stay = outcome.stay();
    if (stay == null) {
      return;
    }
    List<Attempt> attempts = outcome.attempts();
    if (attempts.isEmpty()) {
      List<Attempt.Replica> only = List.of(new Attempt.Replica(stay.node(), stay.shares()));
      attempts = List.of(new Attempt(only, stay.startMs(), stay.endMs(), "", 0));
    } else {
      needed = true;
    }
    for (int i = 0; i < attempts.size(); i++) {
      Attempt attempt = attempts.get(i);
      for (int replica = 0; replica < attempt.replicas().size(); replica++) {
        rows.csv()
            .writeRecord(
                TextCells.guard(outcome.job().id()),
                Integer.toString(i + 1),
                Integer.toString(replica),
                Durations.seconds(attempt.startMs()),
                attempt.endMs() == Job.FOREVER ? "" : Durations.seconds(attempt.endMs()),
                TextCells.guard(attempt.replicas().get(replica).node().name()),
                JobsFile.indices(attempt.replicas().get(replica).shares()),
                attempt.eviction(),
                Durations.seconds(attempt.lostMs()));
      }
    }
    rows.keep(outcome.sequence());
  }

  public void writeIfNeeded(Path file) throws IOException {
    if (needed) {
      rows.write(file);
    }
  }

  @Override
  public void close() {
    rows.close();
  }
}
