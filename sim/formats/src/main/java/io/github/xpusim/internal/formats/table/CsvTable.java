package io.github.xpusim.internal.formats.table;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.github.xpusim.internal.formats.io.InputFiles;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Location;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A comma-separated table with a header, to be read once. Blank rows are skipped, and spaces around
 * a value are not part of it. Every fault is an {@link InputException} with the file and line.
 */
public final class CsvTable implements Iterable<CsvTable.Row>, AutoCloseable {
  private final InputStream in;
  private final String fileName;
  private final Iterator<CsvRecord> records;
  private final Header header;
  private long line;
  private @Nullable CsvRecord unread;

  private CsvTable(InputStream in, String fileName, List<String> columns) {
    this.in = in;
    this.fileName = fileName;
    try {
      records =
          CsvReader.builder()
              .detectBomHeader(true)
              .trimWhitespacesAroundQuotes(true)
              .allowUnclosedQuote(false)
              .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
              .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
              .ofCsvRecord(in)
              .iterator();
    } catch (UncheckedIOException e) {
      throw unreadable(e);
    }
    CsvRecord first = nextRecord();
    if (first != null && !columns.isEmpty()) {
      Header.refuseOtherKinds(first.getFields(), location());
      if (!first.getField(0).strip().equalsIgnoreCase(columns.get(0))) {
        header = new Header(columns, new Location(fileName, 0));
        unread = first;
        return;
      }
    }
    if (first == null) {
      throw new InputException(location(), "the file is empty; it needs a header and rows");
    }
    header = new Header(first.getFields(), location());
  }

  /** Reads the header. Closing the table closes the stream. */
  public static CsvTable open(InputStream in, String fileName) {
    return new CsvTable(in, fileName, List.of());
  }

  /** A table that is published without a header, and has these columns. One may have been added. */
  public static CsvTable headless(InputStream in, String fileName, List<String> columns) {
    CsvTable table = new CsvTable(in, fileName, columns);
    if (!table.header().containsAll(columns)) {
      throw new InputException(
          table.location(),
          "the columns must be " + String.join(", ", columns) + "; mend the header");
    }
    return table;
  }

  /** The columns' names in lower case. One that has no name is called {@code column 3}, say. */
  public List<String> header() {
    return header.names();
  }

  @Override
  public Iterator<Row> iterator() {
    return Stream.iterate(nextRow(), Objects::nonNull, row -> nextRow()).iterator();
  }

  private @Nullable Row nextRow() {
    CsvRecord record = unread != null ? unread : nextRecord();
    unread = null;
    if (record == null) {
      return null;
    }
    header.checkWidth(record.getFieldCount(), location());
    return new Row(location(), record, header);
  }

  private @Nullable CsvRecord nextRecord() {
    try {
      while (records.hasNext()) {
        CsvRecord record = records.next();
        line = record.getStartingLineNumber();
        for (int i = 0; i < record.getFieldCount(); i++) {
          if (!record.getField(i).isBlank()) {
            return record;
          }
        }
      }
      return null;
    } catch (UncheckedIOException e) {
      throw unreadable(e);
    } catch (CsvParseException e) {
      throw new InputException(
          new Location(fileName, line + 1),
          "not valid CSV; check that it is a text file, that each quote is closed, and that a"
              + " quote inside a value is doubled");
    }
  }

  private Location location() {
    return new Location(fileName, line);
  }

  private InputException unreadable(UncheckedIOException e) {
    return InputFiles.unreadable(Path.of(fileName), requireNonNull(e.getCause()));
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw InputFiles.unreadable(Path.of(fileName), e);
    }
  }

  /** One row. Columns are named as in {@link #header}. */
  public static final class Row {
    private final Location location;
    private final CsvRecord record;
    private final Header header;

    private Row(Location location, CsvRecord record, Header header) {
      this.location = location;
      this.record = record;
      this.header = header;
    }

    public Location location() {
      return location;
    }

    /** The value in this column; empty if the table has no such column. */
    public String get(String column) {
      int index = header.indexOf(column);
      return index < 0 ? "" : get(index);
    }

    /** The value at this position of the header. */
    public String get(int index) {
      String value = record.getField(index).strip();
      if (Header.isGarbled(value)) {
        throw new InputException(Header.NOT_UTF8).at(location, header.names().get(index));
      }
      return value;
    }

    /** The value as read by {@code parser}, whose errors are given this place. */
    public <T> T parse(String column, Function<String, T> parser) {
      try {
        return parser.apply(get(column));
      } catch (InputException e) {
        throw e.at(location, column);
      }
    }
  }
}
