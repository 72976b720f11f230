package io.github.xpusim.internal.formats.io;

import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.internal.core.text.Quantities;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Packs numbers and text into a record for {@link SortedRecords}; see {@link RecordReader}. */
public final class RecordBuilder {
  static final int LONGEST_NUMBER = 10;
  private static final int MOST_DIGITS = 18;

  private byte[] bytes;
  private int length;

  public RecordBuilder() {
    this(256);
  }

  public RecordBuilder(int capacity) {
    bytes = new byte[capacity];
  }

  /** Seven bits a byte, with the sign last, so that small numbers of either sign are short. */
  public void putNumber(long number) {
    reserve(LONGEST_NUMBER);
    long rest = (number << 1) ^ (number >> 63);
    int at = length;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      bytes[at++] = (byte) (rest | 0x80);
    }
    bytes[at] = (byte) rest;
    length = at + 1;
  }

  public void putText(String text) {
    if (text.isEmpty()) {
      putNumber(0);
      return;
    }
    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
    putNumber(encoded.length);
    putBytes(encoded, 0, encoded.length);
  }

  /** Bytes as they are, without their length. */
  public void putBytes(byte[] source, int from, int size) {
    reserve(size);
    System.arraycopy(source, from, bytes, length, size);
    length += size;
  }

  public void putByte(char ascii) {
    reserve(1);
    bytes[length++] = (byte) ascii;
  }

  /** The characters of a text, without its length; or nothing, unless all are ASCII and pass. */
  public boolean putAscii(String text, IntPredicate passes) {
    int size = text.length();
    reserve(size);
    for (int i = 0; i < size; i++) {
      char next = text.charAt(i);
      if (next > '~' || !passes.test(next)) {
        return false;
      }
      bytes[length + i] = (byte) next;
    }
    length += size;
    return true;
  }

  /** The characters of {@link Durations#seconds}. */
  public void putSeconds(long millis) {
    reserve(Durations.LONGEST_SECONDS);
    length = Durations.putSeconds(millis, bytes, length);
  }

  /** A whole number of up to 18 digits, as text. */
  public void putDigits(long number) {
    if (number < 0) {
      putByte('-');
    }
    reserve(MOST_DIGITS);
    length = Quantities.putDigits(Math.abs(number), bytes, length);
  }

  public int length() {
    return length;
  }

  /** Appends some of its bytes to another builder. */
  public void copyTo(RecordBuilder other, int from, int size) {
    other.putBytes(bytes, from, size);
  }

  InputStream open() {
    return new ByteArrayInputStream(bytes, 0, length);
  }

  public void clear() {
    length = 0;
  }

  /** Adds what has been put as one record, and starts the next. */
  public void addTo(SortedRecords records, long key) {
    records.add(key, bytes, length);
    length = 0;
  }

  /** Writes what has been put, and starts afresh. */
  public void drainTo(OutputStream out) throws IOException {
    out.write(bytes, 0, length);
    length = 0;
  }

  private void reserve(int more) {
    if (length + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * (length + more));
    }
  }
}
