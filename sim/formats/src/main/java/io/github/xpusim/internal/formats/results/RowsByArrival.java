package io.github.xpusim.internal.formats.results;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.formats.io.RecordBuilder;
import io.github.xpusim.model.Job;
import io.github.xpusim.spi.Share;
import java.io.BufferedOutputStream;
import java.io.CharArrayWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A CSV file that takes jobs' rows as they end, and has them in order of arrival. Nearly all cells
 * are numbers or plain words, and those go straight into bytes.
 */
final class RowsByArrival implements Closeable {
  private static final int BUFFER = 1 << 16;
  private static final byte[] ZEROS = ",0".repeat(16).getBytes(StandardCharsets.US_ASCII);

  private final Path file;
  private final OrderedRows ordered;
  private final RecordBuilder rows = new RecordBuilder();
  private final CharArrayWriter quoted = new CharArrayWriter();
  private final CsvWriter quoter = CsvFiles.dialect().autoFlush(true).build(quoted);

  /** The cells of the nodes' names, side by side, and by position the start and length of each. */
  private final RecordBuilder names = new RecordBuilder();

  private int[] nameSpans = {};
  private boolean inRow;
  private boolean finished;

  RowsByArrival(Path file, List<String> header) throws IOException {
    this.file = file;
    OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), BUFFER);
    ordered = new OrderedRows(out);
    header.forEach(this::text);
    endRow();
    rows.drainTo(out);
  }

  /** Adds a cell, guarded against being taken for a formula. */
  void text(String text) {
    separate();
    put(text, rows);
  }

  /** Adds the name of its node, if there is a stay. */
  void node(JobOutcome.@Nullable Stay stay) {
    separate();
    if (stay == null) {
      return;
    }
    int at = 2 * stay.position();
    if (at >= nameSpans.length) {
      nameSpans = Arrays.copyOf(nameSpans, 2 * at + 2);
    }
    if (nameSpans[at + 1] == 0) {
      nameSpans[at] = names.length();
      put(stay.node().name(), names);
      nameSpans[at + 1] = names.length() - nameSpans[at];
    }
    names.copyTo(rows, nameSpans[at], nameSpans[at + 1]);
  }

  private void put(String text, RecordBuilder into) {
    if (text.isEmpty()) {
      return;
    }
    String cell = TextCells.guard(text);
    if (into.putAscii(cell, RowsByArrival::isPlain)) {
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
  void zeros(int cells) {
    rows.putBytes(ZEROS, 0, 2 * cells);
  }

  /** Adds a cell of seconds, which is empty for {@link Job#FOREVER}. */
  void seconds(long millis) {
    separate();
    if (millis == 0) {
      rows.putByte('0');
    } else if (millis != Job.FOREVER) {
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

  /** Gives the rows added since the last call this place in the order. There may be none. */
  void keep(long sequence) {
    try {
      ordered.add(sequence, rows);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void finish() throws IOException {
    ordered.finish();
    finished = true;
  }

  /** Deletes the file, unless it was finished. */
  @Override
  public void close() throws IOException {
    ordered.close();
    if (!finished) {
      Files.deleteIfExists(file);
    }
  }
}
