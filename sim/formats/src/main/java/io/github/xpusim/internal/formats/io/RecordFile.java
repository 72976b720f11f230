package io.github.xpusim.internal.formats.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A temporary file of records in order of key. Each is its key, its length and its bytes. */
final class RecordFile {
  private static final int BUFFER = 1 << 16;
  private static final int HEADER = Long.BYTES + Integer.BYTES;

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
    ByteBuffer buffer = ByteBuffer.allocate(BUFFER);
    try (OutputStream out = Files.newOutputStream(path, StandardOpenOption.APPEND)) {
      while (records.next()) {
        ByteBuffer record = records.record();
        int size = HEADER + record.remaining();
        if (size > buffer.remaining()) {
          out.write(buffer.array(), 0, buffer.position());
          buffer = size > buffer.capacity() ? ByteBuffer.allocate(size) : buffer.clear();
        }
        lastKey = records.key();
        buffer.putLong(lastKey).putInt(record.remaining()).put(record);
        count++;
      }
      out.write(buffer.array(), 0, buffer.position());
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
    private ByteBuffer buffer = ByteBuffer.allocate(BUFFER);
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
      take(HEADER);
      key = buffer.clear().getLong(start);
      take(buffer.getInt(start + Long.BYTES));
      return true;
    }

    /** Moves on to the next so many bytes. */
    private void take(int size) {
      if (end + size > filled) {
        byte[] old = buffer.array();
        buffer = size > old.length ? ByteBuffer.allocate(2 * size) : buffer;
        filled -= end;
        System.arraycopy(old, end, buffer.array(), 0, filled);
        end = 0;
        try {
          filled += in.readNBytes(buffer.array(), filled, buffer.capacity() - filled);
        } catch (IOException e) {
          throw failed(e);
        }
      }
      start = end;
      end += size;
    }

    @Override
    public long key() {
      return key;
    }

    @Override
    public ByteBuffer record() {
      return buffer.limit(end).position(start);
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
