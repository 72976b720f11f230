package io.github.xpusim.internal.formats.results;

import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.formats.io.RecordBuilder;
import io.github.xpusim.spi.Share;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A CSV file that takes jobs' rows as they end, and has them in order of arrival. */
final class RowsByArrival extends CsvRows implements Closeable {
  private final Path file;
  private final OrderedRows ordered;

  /** The cells of the nodes' names, side by side, and by position the start and length of each. */
  private final RecordBuilder names = new RecordBuilder();

  private int[] nameSpans = {};

  private boolean finished;

  RowsByArrival(Path file, List<String> header) throws IOException {
    this.file = file;
    ordered = new OrderedRows(open(file, header));
  }

  /** Adds the name of its node, if there is a stay. */
  void node(JobOutcome.@Nullable Stay stay) {
    RecordBuilder cell = nextCell();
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
    names.copyTo(cell, nameSpans[at], nameSpans[at + 1]);
  }

  /** Adds a cell like {@link JobsFile#indices}. */
  void cards(List<Share> shares) {
    RecordBuilder cell = nextCell();
    for (int i = 0; i < shares.size(); i++) {
      if (i > 0) {
        cell.putByte('+');
      }
      cell.putDigits(shares.get(i).device());
    }
  }

  /** Gives the rows added since the last call this place in the order. There may be none. */
  void keep(long sequence) {
    try {
      ordered.add(sequence, bytes());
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
