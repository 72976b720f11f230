package io.github.xpusim.internal.formats.results;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.github.xpusim.internal.formats.io.RecordBuilder;
import io.github.xpusim.internal.formats.io.SortedRecords;
import io.github.xpusim.model.Job;
import io.github.xpusim.spi.Share;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Takes jobs' rows as they end, and writes them in order of arrival without holding them in memory.
 * Nearly all cells are numbers or plain words, and those go straight into bytes.
 */
final class RowsByArrival implements AutoCloseable {
  private static final int BUFFER = 1 << 16;

  private final SortedRecords records = new SortedRecords();
  private final RecordBuilder rows = new RecordBuilder();
  private final CharArrayWriter quoted = new CharArrayWriter();
  private final CsvWriter quoter = CsvFiles.dialect().autoFlush(true).build(quoted);
  private boolean inRow;

  RowsByArrival(List<String> header) {
    header.forEach(this::text);
    endRow();
    keep(-1);
  }

  /** Adds a cell, guarded against being taken for a formula. */
  void text(String text) {
    separate();
    String cell = TextCells.guard(text);
    if (isPlain(cell)) {
      for (int i = 0; i < cell.length(); i++) {
        rows.putByte(cell.charAt(i));
      }
      return;
    }
    quoter.writeRecord(cell);
    byte[] line = quoted.toString().getBytes(StandardCharsets.UTF_8);
    quoted.reset();
    rows.putBytes(line, 0, line.length - 1);
  }

  /** Every character that a CSV file gives a meaning comes before the hyphen in ASCII. */
  private static boolean isPlain(String cell) {
    for (int i = 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if ((c < '-' && c != ' ') || c > '~') {
        return false;
      }
    }
    return true;
  }

  /** Adds a cell of seconds, which is empty for {@link Job#FOREVER}. */
  void seconds(long millis) {
    separate();
    if (millis != Job.FOREVER) {
      rows.putSeconds(millis);
    }
  }

  /** Adds a cell like {@link JobsFile#indices}. */
  void cards(List<Share> shares) {
    separate();
    for (int i = 0; i < shares.size(); i++) {
      if (i > 0) {
        rows.putByte('+');
      }
      rows.putDigits(shares.get(i).device());
    }
  }

  private void separate() {
    if (inRow) {
      rows.putByte(',');
    }
    inRow = true;
  }

  void endRow() {
    rows.putByte('\n');
    inRow = false;
  }

  /** Files the rows that have been added since the last call under this place in the order. */
  void keep(long sequence) {
    rows.addTo(records, sequence);
  }

  void write(Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file);
        SortedRecords.Cursor cursor = records.cursor()) {
      while (cursor.next()) {
        cursor.record().transferTo(rows);
        if (rows.length() >= BUFFER) {
          rows.drainTo(out);
        }
      }
      rows.drainTo(out);
    }
  }

  @Override
  public void close() {
    records.close();
  }
}
