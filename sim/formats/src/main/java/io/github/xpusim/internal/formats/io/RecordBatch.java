package io.github.xpusim.internal.formats.io;

import java.util.Arrays;

/** Records in memory, in flat arrays, so that a small one costs little more than its bytes. */
final class RecordBatch {
  private static final int BYTES_PER_ENTRY = Long.BYTES + 3 * Integer.BYTES;
  private static final int DIGIT_BITS = 13;
  private static final int DIGITS = 1 << DIGIT_BITS;

  private byte[] bytes = new byte[256];
  private long[] keys = new long[16];
  private int[] offsets = new int[17];
  private int count;

  /** For each place in sorted order, the record's index. */
  private int[] order = new int[0];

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

  /** A radix sort, which is stable. The JDK sorts indices by key only as boxed objects. */
  void sort() {
    order = new int[count];
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    boolean sorted = true;
    for (int i = 0; i < count; i++) {
      order[i] = i;
      sorted &= keys[i] >= most;
      least = Math.min(least, keys[i]);
      most = Math.max(most, keys[i]);
    }
    int bits = sorted ? 0 : Long.SIZE - Long.numberOfLeadingZeros(most - least);
    for (int shift = 0; shift < bits; shift += DIGIT_BITS) {
      sortByDigit(least, shift);
    }
  }

  private void sortByDigit(long least, int shift) {
    int[] starts = new int[DIGITS + 1];
    for (int i = 0; i < count; i++) {
      starts[1 + digit(keys[i] - least, shift)]++;
    }
    for (int i = 0; i < DIGITS; i++) {
      starts[i + 1] += starts[i];
    }
    int[] sorted = new int[count];
    for (int index : order) {
      sorted[starts[digit(keys[index] - least, shift)]++] = index;
    }
    order = sorted;
  }

  private static int digit(long unsigned, int shift) {
    return (int) (unsigned >>> shift) & (DIGITS - 1);
  }

  /** The least key, once sorted. */
  long firstKey() {
    return keys[order[0]];
  }

  /** The records as last sorted. */
  SortedRecords.Cursor cursor() {
    return new SortedRecords.Cursor() {
      private final RecordReader view = new RecordReader();
      private int place;
      private int index;

      @Override
      public boolean next() {
        if (place == count) {
          return false;
        }
        index = order[place++];
        return true;
      }

      @Override
      public long key() {
        return keys[index];
      }

      @Override
      public RecordReader record() {
        return view.point(bytes, offsets[index], offsets[index + 1]);
      }

      @Override
      public void close() {}
    };
  }
}
