package io.github.xpusim.internal.formats.results;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.github.xpusim.internal.formats.io.SortedRecords;
import java.io.BufferedOutputStream;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Takes jobs' rows as they end, and writes them in order of arrival without holding them in memory.
 */
final class RowsByArrival implements AutoCloseable {
  private final SortedRecords records = new SortedRecords();
  private final CharArrayWriter text = new CharArrayWriter();
  private final CsvWriter csv = CsvFiles.dialect().autoFlush(true).build(text);

  RowsByArrival(List<String> header) {
    csv.writeRecord(header);
    keep(-1);
  }

  /** Where one job's rows are written. */
  CsvWriter csv() {
    return csv;
  }

  /** Files what has been written since the last call under this place in the order. */
  void keep(long sequence) {
    byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
    records.add(sequence, bytes, bytes.length);
    text.reset();
  }

  void write(Path file) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
        SortedRecords.Cursor cursor = records.cursor()) {
      while (cursor.next()) {
        ByteBuffer record = cursor.record();
        out.write(record.array(), record.arrayOffset() + record.position(), record.remaining());
      }
    }
  }

  @Override
  public void close() {
    records.close();
  }
}
