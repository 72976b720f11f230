package io.github.xpusim.internal.formats.io;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Packs numbers and text into a record for {@link SortedRecords}, and reads them back. */
public final class RecordBuilder {
  private static final int LONGEST_NUMBER = 10;

  private byte[] bytes = new byte[256];
  private int length;

  /** Seven bits a byte, with the sign last, so that small numbers of either sign are short. */
  public void putNumber(long number) {
    reserve(LONGEST_NUMBER);
    long rest = (number << 1) ^ (number >> 63);
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      bytes[length++] = (byte) (rest | 0x80);
    }
    bytes[length++] = (byte) rest;
  }

  public void putText(String text) {
    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
    putNumber(encoded.length);
    reserve(encoded.length);
    System.arraycopy(encoded, 0, bytes, length, encoded.length);
    length += encoded.length;
  }

  /** Adds what has been put as one record, and starts the next. */
  public void addTo(SortedRecords records, long key) {
    records.add(key, bytes, length);
    length = 0;
  }

  public static long number(ByteBuffer record) {
    long packed = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = record.get();
      packed |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return (packed >>> 1) ^ -(packed & 1);
      }
    }
  }

  public static int integer(ByteBuffer record) {
    return (int) number(record);
  }

  public static String text(ByteBuffer record) {
    int size = integer(record);
    if (size == 0) {
      return "";
    }
    int start = record.arrayOffset() + record.position();
    record.position(record.position() + size);
    return new String(record.array(), start, size, StandardCharsets.UTF_8);
  }

  private void reserve(int more) {
    if (length + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * (length + more));
    }
  }
}
