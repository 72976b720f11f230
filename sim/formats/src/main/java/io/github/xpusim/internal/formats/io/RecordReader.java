package io.github.xpusim.internal.formats.io;

import java.nio.charset.StandardCharsets;

/** Reads back what a {@link RecordBuilder} packed. A cursor points it at each record in turn. */
public final class RecordReader {
  private byte[] bytes = new byte[0];
  private int at;
  private int end;

  RecordReader point(byte[] source, int from, int until) {
    bytes = source;
    at = from;
    end = until;
    return this;
  }

  public long number() {
    long packed = 0;
    for (int shift = 0, from = at; ; shift += 7) {
      byte next = bytes[from++];
      packed |= (next & 0x7fL) << shift;
      if (next >= 0) {
        at = from;
        return (packed >>> 1) ^ -(packed & 1);
      }
    }
  }

  public int integer() {
    return (int) number();
  }

  public String text() {
    int size = integer();
    at += size;
    return size == 0 ? "" : new String(bytes, at - size, size, StandardCharsets.UTF_8);
  }

  /** How many bytes are left. */
  public int remaining() {
    return end - at;
  }

  /** Passes on all the bytes that are left. */
  public void transferTo(RecordBuilder out) {
    out.putBytes(bytes, at, end - at);
    at = end;
  }
}
