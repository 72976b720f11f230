package io.github.xpusim.internal.formats.io;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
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

  void append(SortedRecords.Cursor records) {
    ByteBuffer header = ByteBuffer.allocate(HEADER);
    try (OutputStream out =
        new BufferedOutputStream(Files.newOutputStream(path, StandardOpenOption.APPEND), BUFFER)) {
      while (records.next()) {
        ByteBuffer record = records.record();
        lastKey = records.key();
        out.write(header.clear().putLong(lastKey).putInt(record.remaining()).array());
        out.write(record.array(), record.arrayOffset() + record.position(), record.remaining());
        count++;
      }
    } catch (IOException e) {
      throw failed(e);
    }
  }

  SortedRecords.Cursor cursor() {
    try {
      return new FileCursor(new BufferedInputStream(Files.newInputStream(path), BUFFER), count);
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
    private final DataInputStream in;
    private final ByteBuffer header = ByteBuffer.allocate(HEADER);
    private ByteBuffer record = ByteBuffer.allocate(256);
    private long left;

    FileCursor(InputStream in, long count) {
      this.in = new DataInputStream(in);
      this.left = count;
    }

    @Override
    public boolean next() {
      if (left == 0) {
        return false;
      }
      left--;
      try {
        in.readFully(header.array());
        if (length() > record.capacity()) {
          record = ByteBuffer.allocate(2 * length());
        }
        in.readFully(record.array(), 0, length());
      } catch (IOException e) {
        throw failed(e);
      }
      return true;
    }

    private int length() {
      return header.getInt(Long.BYTES);
    }

    @Override
    public long key() {
      return header.getLong(0);
    }

    @Override
    public ByteBuffer record() {
      return record.limit(length()).position(0);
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
