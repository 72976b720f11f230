package io.github.xpusim.internal.formats.results;

import io.github.xpusim.internal.formats.io.RecordBuilder;
import io.github.xpusim.internal.formats.io.SortedRecords;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows to a file in the order of their numbers, which count up from 0. Rows come nearly in
 * order, so they wait in blocks until a block is full. If too many wait, as they do behind a job
 * that never ends, the rest of the file is sorted on disk.
 */
final class OrderedRows implements Closeable {
  private static final int ROWS_IN_BLOCK = 256;

  /** Enough for the rows behind a job of a day, among a million jobs in three. */
  private static final long USUAL_BUDGET = 48 << 20;

  private static final int LEAST_HEAP_PER_BYTE = 16;

  /** The rows of consecutive numbers, in the order in which they came. */
  private static final class RowBlock {
    static final int OVERHEAD = 2 * ROWS_IN_BLOCK * Integer.BYTES;

    final RecordBuilder bytes;

    /** For each row, its start and then its length plus one; 0 for a row that has not come. */
    final int[] spans = new int[2 * ROWS_IN_BLOCK];

    int rows;

    RowBlock(int expectedBytes) {
      bytes = new RecordBuilder(expectedBytes + expectedBytes / 8);
    }

    void clear() {
      bytes.clear();
      Arrays.fill(spans, 0);
      rows = 0;
    }
  }

  private final OutputStream out;
  private final int budget;

  /** A ring, from the first block that is not written. Its length is a power of two. */
  private @Nullable RowBlock[] blocks = new RowBlock[1];

  /** Blocks live long enough to be costly to the collector, so they are used again. */
  private final Deque<RowBlock> spare = new ArrayDeque<>();

  private final RecordBuilder ordered = new RecordBuilder();
  private @Nullable SortedRecords spool;
  private long firstBlock;
  private long waitingBytes;
  private int lastBlockBytes;

  OrderedRows(OutputStream out) {
    this(out, (int) Math.min(USUAL_BUDGET, Runtime.getRuntime().maxMemory() / LEAST_HEAP_PER_BYTE));
  }

  /** At most about {@code budget} bytes of rows wait in memory. */
  OrderedRows(OutputStream out, int budget) {
    this.out = out;
    this.budget = budget;
  }

  /** Takes the bytes out of {@code row}. Each number comes at most once. */
  void add(long number, RecordBuilder row) throws IOException {
    long index = number / ROWS_IN_BLOCK;
    if (index < firstBlock) {
      row.addTo(spool(), number);
      return;
    }
    while (index - firstBlock >= blocks.length) {
      growRing();
    }
    RowBlock block = blocks[placeOf(index)];
    if (block == null) {
      block = spare.isEmpty() ? new RowBlock(lastBlockBytes) : spare.pop();
      blocks[placeOf(index)] = block;
      waitingBytes += RowBlock.OVERHEAD;
    }
    int slot = (int) (number % ROWS_IN_BLOCK);
    if (block.spans[2 * slot + 1] != 0) {
      throw new IllegalStateException("row " + number + " came twice");
    }
    block.spans[2 * slot] = block.bytes.length();
    block.spans[2 * slot + 1] = row.length() + 1;
    waitingBytes += row.length();
    row.copyTo(block.bytes, 0, row.length());
    row.clear();
    if (++block.rows == ROWS_IN_BLOCK) {
      lastBlockBytes = block.bytes.length();
    }
    if (isFull(block) || waitingBytes > budget) {
      while (waitingBytes > budget || isFull(blocks[placeOf(firstBlock)])) {
        writeFirstBlock();
      }
    }
  }

  private int placeOf(long index) {
    return (int) index & (blocks.length - 1);
  }

  private void growRing() {
    @Nullable RowBlock[] old = blocks;
    blocks = new RowBlock[2 * old.length];
    for (long index = firstBlock; index < firstBlock + old.length; index++) {
      blocks[placeOf(index)] = old[(int) index & (old.length - 1)];
    }
  }

  private static boolean isFull(@Nullable RowBlock block) {
    return block != null && block.rows == ROWS_IN_BLOCK;
  }

  /** After the first missing row, each run of consecutive rows becomes one record of the spool. */
  private void writeFirstBlock() throws IOException {
    long first = firstBlock * ROWS_IN_BLOCK;
    RowBlock block = blocks[placeOf(firstBlock)];
    blocks[placeOf(firstBlock++)] = null;
    if (block == null) {
      spool();
      return;
    }
    waitingBytes -= RowBlock.OVERHEAD + block.bytes.length();
    for (int slot = 0; slot < ROWS_IN_BLOCK; slot++) {
      if (block.spans[2 * slot + 1] > 0) {
        block.bytes.copyTo(ordered, block.spans[2 * slot], block.spans[2 * slot + 1] - 1);
      } else {
        writeRun(first + slot - 1);
        spool();
      }
    }
    writeRun(first + ROWS_IN_BLOCK - 1);
    block.clear();
    spare.push(block);
  }

  private void writeRun(long lastNumber) throws IOException {
    if (spool == null) {
      ordered.drainTo(out);
    } else if (ordered.length() > 0) {
      ordered.addTo(spool, lastNumber);
    }
  }

  private SortedRecords spool() {
    if (spool == null) {
      spool = new SortedRecords();
    }
    return spool;
  }

  /** Writes all the rows that still wait. */
  void finish() throws IOException {
    while (waitingBytes > 0) {
      writeFirstBlock();
    }
    try (SortedRecords.Cursor cursor = spool().cursor()) {
      while (cursor.next()) {
        cursor.record().transferTo(ordered);
        ordered.drainTo(out);
      }
    }
    out.flush();
  }

  @Override
  public void close() throws IOException {
    try (out) {
      spool().close();
    }
  }
}
