package io.github.xpusim.internal.formats.results;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.github.xpusim.internal.formats.io.RecordBuilder;
import io.github.xpusim.model.Job;
import java.io.BufferedOutputStream;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The rows of a long CSV file, in {@link CsvFiles}' dialect. Nearly all cells are numbers or plain
 * words, and those go straight into bytes.
 */
class CsvRows {
  private static final byte[] ZEROS = ",0".repeat(16).getBytes(StandardCharsets.US_ASCII);

  private final RecordBuilder rows = new RecordBuilder();
  private final CharArrayWriter quoted = new CharArrayWriter();
  private final CsvWriter quoter = CsvFiles.dialect().autoFlush(true).build(quoted);
  private boolean inRow;

  /** Starts the file with this header. */
  final OutputStream open(Path file, List<String> header) throws IOException {
    OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
    header.forEach(this::text);
    endRow();
    rows.drainTo(out);
    return out;
  }

  /** The rows so far, for the caller to take. */
  final RecordBuilder bytes() {
    return rows;
  }

  /** Adds a cell, guarded against being taken for a formula. */
  final void text(String text) {
    put(text, nextCell());
  }

  /** Writes what {@link #text} would. */
  final void put(String text, RecordBuilder into) {
    if (text.isEmpty()) {
      return;
    }
    String cell = TextCells.guard(text);
    if (into.putAscii(cell, CsvRows::isPlain)) {
      return;
    }
    quoter.writeRecord(cell);
    byte[] line = quoted.toString().getBytes(StandardCharsets.UTF_8);
    quoted.reset();
    into.putBytes(line, 0, line.length - 1);
  }

  /** Every character that a CSV file gives a meaning comes before the hyphen in ASCII. */
  private static boolean isPlain(int character) {
    return character >= '-' || character == ' ';
  }

  /** Adds so many cells of 0, after a row's first cell. */
  final void zeros(int cells) {
    rows.putBytes(ZEROS, 0, 2 * cells);
  }

  final void count(long count) {
    nextCell().putDigits(count);
  }

  /** Adds a cell of seconds, which is empty for {@link Job#FOREVER}. */
  final void seconds(long millis) {
    nextCell();
    if (millis == 0) {
      rows.putByte('0');
    } else if (millis != Job.FOREVER) {
      rows.putSeconds(millis);
    }
  }

  /** Begins a cell, whose bytes the caller puts. */
  final RecordBuilder nextCell() {
    if (inRow) {
      rows.putByte(',');
    }
    inRow = true;
    return rows;
  }

  final void endRow() {
    rows.putByte('\n');
    inRow = false;
  }
}
