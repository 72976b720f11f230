package io.github.xpusim.internal.formats.io;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Records in memory, in flat arrays, so that a small one costs little more than its bytes. */
final class RecordBatch {
  private static final int BYTES_PER_ENTRY = 2 * Long.BYTES + Integer.BYTES;

  private byte[] bytes = new byte[256];
  private long[] keys = new long[16];
  private int[] offsets = new int[17];
  private int count;

  /** For each place in sorted order, the record's index in the low half. */
  private long[] order = new long[0];

  void add(long key, byte[] record, int length) {
    if (count == keys.length) {
      keys = Arrays.copyOf(keys, 2 * count);
      offsets = Arrays.copyOf(offsets, 2 * count + 1);
    }
    int start = offsets[count];
    if (start + length > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(start + length, 2 * bytes.length));
    }
    System.arraycopy(record, 0, bytes, start, length);
    keys[count++] = key;
    offsets[count] = start + length;
  }

  boolean isEmpty() {
    return count == 0;
  }

  long footprint() {
    return offsets[count] + (long) count * BYTES_PER_ENTRY;
  }

  void clear() {
    count = 0;
  }

  /**
   * The JDK sorts no indices by key. Equal keys share a rank, and a rank fits one long together
   * with an index, so two primitive sorts give a stable order.
   */
  void sort() {
    long[] ranked = Arrays.copyOf(keys, count);
    Arrays.sort(ranked);
    boolean inOrder = Arrays.equals(ranked, 0, count, keys, 0, count);
    order = new long[count];
    for (int i = 0; i < count; i++) {
      long rank = inOrder ? 0 : Arrays.binarySearch(ranked, keys[i]);
      order[i] = (rank << Integer.SIZE) | i;
    }
    Arrays.sort(order);
  }

  /** The least key, once sorted. */
  long firstKey() {
    return keys[(int) order[0]];
  }

  /** The records as last sorted. */
  SortedRecords.Cursor cursor() {
    return new SortedRecords.Cursor() {
      private final ByteBuffer view = ByteBuffer.wrap(bytes);
      private int place;
      private int index;

      @Override
      public boolean next() {
        if (place == count) {
          return false;
        }
        index = (int) order[place++];
        return true;
      }

      @Override
      public long key() {
        return keys[index];
      }

      @Override
      public ByteBuffer record() {
        return view.limit(offsets[index + 1]).position(offsets[index]);
      }

      @Override
      public void close() {}
    };
  }
}
