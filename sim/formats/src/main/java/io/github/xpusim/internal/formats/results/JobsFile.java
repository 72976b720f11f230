package io.github.xpusim.internal.formats.results;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.github.xpusim.internal.core.metrics.Cause;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.internal.formats.io.SortedRecords;
import io.github.xpusim.model.Job;
import io.github.xpusim.spi.Share;
import java.io.BufferedOutputStream;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Takes outcomes as they happen, and writes them in order of arrival without holding them in
 * memory.
 */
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

  private final SortedRecords rows = new SortedRecords();
  private final CharArrayWriter row = new CharArrayWriter();
  private final CsvWriter csv = CsvFiles.dialect().bufferSize(0).build(row);

  public JobsFile() {
    csv.writeRecord(Stream.concat(COLUMNS.stream(), CAUSES.stream().map(Cause::column)).toList());
    keepRow(-1);
  }

  @Override
  public void accept(JobOutcome outcome) {
    Job job = outcome.job();
    JobOutcome.Stay stay = outcome.stay();
    CsvWriter.CsvWriterRecord cells =
        csv.writeRecord()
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
            .writeField(stay == null || stay.shares().isEmpty() ? "" : stay.node().vendor());
    for (Cause cause : CAUSES) {
      cells.writeField(Durations.seconds(outcome.waits().of(cause)));
    }
    cells.endRecord();
    keepRow(outcome.sequence());
  }

  /** The cards' indices, joined by {@code +}. */
  public static String indices(List<Share> shares) {
    StringBuilder text = new StringBuilder();
    for (Share share : shares) {
      text.append(text.isEmpty() ? "" : "+").append(share.device());
    }
    return text.toString();
  }

  private void keepRow(long sequence) {
    byte[] bytes = row.toString().getBytes(StandardCharsets.UTF_8);
    rows.add(sequence, bytes, bytes.length);
    row.reset();
  }

  public void write(Path file) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
        SortedRecords.Cursor cursor = rows.cursor()) {
      while (cursor.next()) {
        ByteBuffer record = cursor.record();
        out.write(record.array(), record.arrayOffset() + record.position(), record.remaining());
      }
    }
  }

  @Override
  public void close() {
    rows.close();
  }
}
