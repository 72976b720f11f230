package io.github.xpusim.internal.formats.io;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;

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
    order = IntStream.range(0, count).toArray();
    if (IntStream.range(1, count).allMatch(i -> keys[i - 1] <= keys[i])) {
      return;
    }
    LongSummaryStatistics range = Arrays.stream(keys, 0, count).summaryStatistics();
    int bits = Long.SIZE - Long.numberOfLeadingZeros(range.getMax() - range.getMin());
    for (int shift = 0; shift < bits; shift += DIGIT_BITS) {
      sortByDigit(range.getMin(), shift);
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
      private final ByteBuffer view = ByteBuffer.wrap(bytes);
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
      public ByteBuffer record() {
        return view.limit(offsets[index + 1]).position(offsets[index]);
      }

      @Override
      public void close() {}
    };
  }
}
