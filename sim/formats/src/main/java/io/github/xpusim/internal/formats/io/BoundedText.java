package io.github.xpusim.internal.formats.io;

import io.github.xpusim.internal.core.text.InputLimit;
import io.github.xpusim.internal.core.text.Quantities;
import io.github.xpusim.spi.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongSupplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A file's text, which fails as soon as it passes a {@link InputLimit} on sizes. */
final class BoundedText extends InputStream {
  /** Below this size, any compression ratio is allowed. */
  private static final long HARMLESS = 64 * Quantities.MIB;

  private final InputStream in;
  private final Location name;
  private final LongSupplier packed;
  private final long mostInALine = InputLimit.LINE_LENGTH.get();
  private boolean limitsLines = true;
  private long total;
  private long inLine;
  private long line = 1;

  /** Takes what tells how many of the file's own bytes have been read. */
  BoundedText(InputStream in, Location name, LongSupplier packed) {
    this.in = in;
    this.name = name;
    this.packed = packed;
  }

  /** A workbook's shared texts are loaded whole, so its size is checked before it is opened. */
  static void checkArchive(Path zip, Location name) throws IOException {
    try (ZipFile archive = new ZipFile(zip.toFile())) {
      check(archive.stream().mapToLong(ZipEntry::getSize).sum(), Files.size(zip), name);
    } catch (ZipException e) {
      // The reader of workbooks says what is wrong with it.
    }
  }

  private static void check(long unpacked, long packed, Location name) {
    if (unpacked > InputLimit.DECOMPRESSED_SIZE.get()) {
      throw InputLimit.DECOMPRESSED_SIZE.passed(name);
    }
    if (unpacked > HARMLESS
        && unpacked / Math.max(1, packed) > InputLimit.COMPRESSION_RATIO.get()) {
      throw InputLimit.COMPRESSION_RATIO.passed(name);
    }
  }

  void allowAnyLineLength() {
    limitsLines = false;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = in.read(into, offset, length);
    if (limitsLines) {
      checkLines(into, offset, offset + count);
    }
    total += Math.max(0, count);
    check(total, packed.getAsLong(), name);
    return count;
  }

  private void checkLines(byte[] bytes, int from, int until) {
    long length = inLine;
    for (int i = from; i < until; i++) {
      if (bytes[i] == '\n' || bytes[i] == '\r') {
        line += bytes[i] == '\n' ? 1 : 0;
        length = 0;
      } else if (++length > mostInALine) {
        throw InputLimit.LINE_LENGTH.passed(new Location(name.file(), line));
      }
    }
    inLine = length;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
