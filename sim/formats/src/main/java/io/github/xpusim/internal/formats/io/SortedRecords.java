package io.github.xpusim.internal.formats.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Byte records sorted by a key, with ties in the order of adding. They stay in memory up to a
 * budget, and go to temporary files beyond it. One thread adds them all; after that any number of
 * threads may each read them with a cursor.
 */
public final class SortedRecords implements AutoCloseable {
  private static final int DEFAULT_BUDGET = 16 << 20;

  /** One pass over the records. It starts before the first. */
  public interface Cursor extends AutoCloseable {
    /** Moves to the next record, if there is one. */
    boolean next();

    long key();

    /** The record, from its start. Valid until {@link #next}. */
    RecordReader record();

    @Override
    void close();
  }

  private final int budget;
  private final Path folder;
  private final List<RecordFile> runs = new ArrayList<>();
  private RecordBatch batch = new RecordBatch();
  private boolean sealed;
  private boolean closed;

  public SortedRecords() {
    this(DEFAULT_BUDGET, Path.of(System.getProperty("java.io.tmpdir")));
  }

  SortedRecords(int budget, Path folder) {
    this.folder = folder;
    this.budget = budget;
  }

  /** Copies the first {@code length} bytes. Not allowed once a cursor has been made. */
  public void add(long key, byte[] bytes, int length) {
    if (sealed) {
      throw new IllegalStateException("records cannot be added once they have been read");
    }
    if (batch.footprint() + length > budget) {
      spill();
    }
    batch.add(key, bytes, length);
  }

  public synchronized Cursor cursor() {
    if (closed) {
      throw new IllegalStateException("the records have been closed");
    }
    if (!sealed) {
      seal();
    }
    if (runs.size() > 1) {
      return new MergingCursor(runs);
    }
    return runs.isEmpty() ? batch.cursor() : runs.get(0).cursor();
  }

  /** Deletes the temporary files. */
  @Override
  public synchronized void close() {
    sealed = true;
    closed = true;
    batch = new RecordBatch();
    runs.forEach(RecordFile::delete);
    runs.clear();
  }

  /** Records that come in order, as most do, extend one run and never need merging. */
  private void spill() {
    if (batch.isEmpty()) {
      return;
    }
    batch.sort();
    if (runs.isEmpty() || lastRun().lastKey() > batch.firstKey()) {
      runs.add(new RecordFile(folder));
    }
    lastRun().append(batch.cursor());
    batch.clear();
  }

  private RecordFile lastRun() {
    return runs.get(runs.size() - 1);
  }

  private void seal() {
    sealed = true;
    if (runs.isEmpty()) {
      batch.sort();
      return;
    }
    spill();
    batch = new RecordBatch();
  }
}
