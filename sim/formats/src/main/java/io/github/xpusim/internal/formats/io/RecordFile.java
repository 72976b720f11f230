package io.github.xpusim.internal.formats.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A temporary file of records in order of key. Each is its key, its length and its bytes. */
final class RecordFile {
  private static final int BUFFER = 1 << 16;
  private static final int LONGEST_HEADER = 2 * RecordBuilder.LONGEST_NUMBER;

  private final Path path;
  private long count;
  private long lastKey = Long.MIN_VALUE;

  RecordFile(Path folder) {
    try {
      path = Files.createTempFile(folder, "xpusim-", ".spool");
    } catch (IOException e) {
      throw failed(e);
    }
    path.toFile().deleteOnExit();
  }

  long lastKey() {
    return lastKey;
  }

  /** Buffered streams would take a lock for each of the millions of records. */
  void append(SortedRecords.Cursor records) {
    RecordBuilder buffer = new RecordBuilder();
    try (OutputStream out = Files.newOutputStream(path, StandardOpenOption.APPEND)) {
      while (records.next()) {
        RecordReader record = records.record();
        lastKey = records.key();
        buffer.putNumber(lastKey);
        buffer.putNumber(record.remaining());
        record.transferTo(buffer);
        count++;
        if (buffer.length() >= BUFFER) {
          buffer.drainTo(out);
        }
      }
      buffer.drainTo(out);
    } catch (IOException e) {
      throw failed(e);
    }
  }

  SortedRecords.Cursor cursor() {
    try {
      return new FileCursor(Files.newInputStream(path), count);
    } catch (IOException e) {
      throw failed(e);
    }
  }

  void delete() {
    try {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      throw failed(e);
    }
  }

  private static UncheckedIOException failed(IOException cause) {
    return new UncheckedIOException(
        "cannot use a temporary file in "
            + System.getProperty("java.io.tmpdir")
            + ": "
            + cause.getMessage()
            + "; free some space, or name another folder with JAVA_OPTS=-Djava.io.tmpdir=FOLDER",
        cause);
  }

  private static final class FileCursor implements SortedRecords.Cursor {
    private final InputStream in;
    private final RecordReader reader = new RecordReader();
    private byte[] buffer = new byte[BUFFER];
    private long left;
    private long key;

    /** Where the record lies in the buffer, and how far that has been filled. */
    private int start;

    private int end;
    private int filled;

    FileCursor(InputStream in, long count) {
      this.in = in;
      this.left = count;
    }

    @Override
    public boolean next() {
      if (left == 0) {
        return false;
      }
      left--;
      start = end;
      fetch(LONGEST_HEADER);
      key = reader.point(buffer, start, filled).number();
      int size = reader.integer();
      start = filled - reader.remaining();
      fetch(size);
      end = start + size;
      return true;
    }

    /** Has the buffer hold so many bytes from the start on, or all that the file has left. */
    private void fetch(int size) {
      if (start + size > filled) {
        byte[] old = buffer;
        buffer = size > old.length ? new byte[2 * size] : old;
        filled -= start;
        System.arraycopy(old, start, buffer, 0, filled);
        start = 0;
        try {
          filled += in.readNBytes(buffer, filled, buffer.length - filled);
        } catch (IOException e) {
          throw failed(e);
        }
      }
    }

    @Override
    public long key() {
      return key;
    }

    @Override
    public RecordReader record() {
      return reader.point(buffer, start, end);
    }

    @Override
    public void close() {
      try {
        in.close();
      } catch (IOException e) {
        throw failed(e);
      }
    }
  }
}
