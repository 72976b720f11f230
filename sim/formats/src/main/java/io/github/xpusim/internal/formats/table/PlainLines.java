package io.github.xpusim.internal.formats.table;

import io.github.xpusim.internal.formats.io.Notation;
import io.github.xpusim.internal.formats.io.RecordBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * Splits the lines of a table straight from its bytes, as long as none has a quote. It stands on
 * one line at a time. From the first line that it cannot take, a full CSV parser reads the {@link
 * #rest}.
 */
public final class PlainLines {
  private static final int BUFFER = 1 << 16;
  private static final int MOST_FIELDS = 256;
  private static final int MOST_WHOLE_DIGITS = 10;
  private static final int PLACES = 3;

  private final InputStream in;
  private final char separator;
  private final Notation notation;
  private final byte[] bytes = new byte[BUFFER];
  private final byte[] key = new byte[BUFFER];

  /** Where each field starts, and then one past the end of the last. */
  private final int[] starts = new int[MOST_FIELDS + 1];

  private int width;
  private int next;
  private int filled;
  private long number;

  PlainLines(InputStream in, char separator, Notation notation) {
    this.in = in;
    this.separator = separator;
    this.notation = notation;
  }

  /** Moves to the next line, if it is a plain one that ends in a line feed. */
  boolean advance() throws IOException {
    if (split()) {
      return true;
    }
    filled -= next;
    System.arraycopy(bytes, next, bytes, 0, filled);
    next = 0;
    filled += in.readNBytes(bytes, filled, BUFFER - filled);
    return split();
  }

  private boolean split() {
    int count = 0;
    starts[0] = next;
    for (int at = next; at < filled && count < MOST_FIELDS; at++) {
      byte c = bytes[at];
      if (c == separator) {
        starts[++count] = at + 1;
      } else if (c == '\n' || (c == '\r' && at + 1 < filled && bytes[at + 1] == '\n')) {
        starts[++count] = at + 1;
        width = count;
        next = at + (c == '\n' ? 1 : 2);
        number++;
        return true;
      } else if (c == '"' || c == '\r') {
        return false;
      }
    }
    return false;
  }

  /** All that follows the line. */
  InputStream rest() {
    return new SequenceInputStream(new ByteArrayInputStream(bytes, next, filled - next), in);
  }

  /** Whether it is certain that neither this line nor the next is blank. */
  boolean isRowBeforeRow() {
    return next < filled && startsRow(starts[0]) && startsRow(next);
  }

  private boolean startsRow(int at) {
    return bytes[at] > ' ' && bytes[at] != separator && bytes[at] != '"';
  }

  List<String> fields() {
    String[] fields = new String[width];
    for (int i = 0; i < width; i++) {
      fields[i] = text(i);
    }
    return Arrays.asList(fields);
  }

  /** The line's number in its file, from 1. */
  public long number() {
    return number;
  }

  /** How many fields the line has. */
  public int width() {
    return width;
  }

  private int length(int field) {
    return starts[field + 1] - 1 - starts[field];
  }

  public boolean isEmpty(int field) {
    return length(field) == 0;
  }

  /** The field as it is written, with any spaces around it. */
  public String text(int field) {
    return new String(bytes, starts[field], length(field), StandardCharsets.UTF_8);
  }

  /** Packs the same as {@link RecordBuilder#putText} would. */
  public void putText(int field, RecordBuilder record) {
    record.putNumber(length(field));
    record.putBytes(bytes, starts[field], length(field));
  }

  /** Whether the field has only visible ASCII characters, and no apostrophe. */
  public boolean isWord(int field) {
    for (int at = starts[field]; at < starts[field + 1] - 1; at++) {
      if (bytes[at] <= ' ' || bytes[at] == '\'') {
        return false;
      }
    }
    return true;
  }

  /**
   * The field's number times 1000. It is -1 unless the field is digits with at most three decimal
   * places, and the file's {@link Notation} has nothing to learn from it.
   */
  public long thousandths(int field) {
    int start = starts[field];
    int end = starts[field + 1] - 1;
    int point = end;
    long value = 0;
    for (int at = start; at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        value = 10 * value + digit;
      } else if (bytes[at] == '.' && point == end && at + 1 < end) {
        point = at;
      } else {
        return -1;
      }
    }
    int whole = point - start;
    int places = Math.max(0, end - point - 1);
    if (whole == 0
        || whole > MOST_WHOLE_DIGITS
        || places > PLACES
        || (places > 0 && !notation.knowsPoint(whole, places, bytes[start] == '0'))) {
      return -1;
    }
    for (; places < PLACES; places++) {
      value *= 10;
    }
    return value;
  }

  /** Equal for the lines whose bytes in these fields are equal. */
  public String keyOf(int[] fields) {
    int size = 0;
    for (int field : fields) {
      System.arraycopy(bytes, starts[field], key, size, length(field));
      size += length(field);
      key[size++] = '\n';
    }
    return new String(key, 0, size, StandardCharsets.ISO_8859_1);
  }
}
