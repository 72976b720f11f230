package io.github.xpusim.internal.formats.results;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.github.xpusim.internal.core.metrics.Cause;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.model.Job;
import io.github.xpusim.spi.Share;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A row for each job. */
public final class JobsFile implements Consumer<JobOutcome>, AutoCloseable {
  private static final List<Cause> CAUSES = List.of(Cause.values());
  private static final List<String> COLUMNS =
      List.of(
          "id",
          "status",
          "submit_s",
          "start_s",
          "end_s",
          "wait_s",
          "node",
          "devices",
          "reason",
          "user",
          "queue",
          "vendor");

  private final RowsByArrival rows =
      new RowsByArrival(
          Stream.concat(COLUMNS.stream(), CAUSES.stream().map(Cause::column)).toList());

  @Override
  public void accept(JobOutcome outcome) {
    Job job = outcome.job();
    JobOutcome.Stay stay = outcome.stay();
    CsvWriter.CsvWriterRecord cells =
        rows.csv()
            .writeRecord()
            .writeField(TextCells.guard(job.id()))
            .writeField(outcome.status().word())
            .writeField(Durations.seconds(job.submitMs()))
            .writeField(stay == null ? "" : Durations.seconds(stay.startMs()))
            .writeField(
                stay == null || stay.endMs() == Job.FOREVER ? "" : Durations.seconds(stay.endMs()))
            .writeField(Durations.seconds(outcome.waits().total()))
            .writeField(stay == null ? "" : TextCells.guard(stay.node().name()))
            .writeField(stay == null ? "" : indices(stay.shares()))
            .writeField(TextCells.guard(outcome.reason()))
            .writeField(TextCells.guard(job.user()))
            .writeField(TextCells.guard(job.queue()))
            .writeField(stay == null || stay.shares().isEmpty() ? "" : outcome.vendor());
    for (Cause cause : CAUSES) {
      cells.writeField(Durations.seconds(outcome.waits().of(cause)));
    }
    cells.endRecord();
    rows.keep(outcome.sequence());
  }

  /** The cards' indices, joined by {@code +}. */
  public static String indices(List<Share> shares) {
    StringBuilder text = new StringBuilder();
    for (Share share : shares) {
      text.append(text.isEmpty() ? "" : "+").append(share.device());
    }
    return text.toString();
  }

  public void write(Path file) throws IOException {
    rows.write(file);
  }

  @Override
  public void close() {
    rows.close();
  }
}
