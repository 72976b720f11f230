package io.github.xpusim.internal.formats.trace;

import io.github.xpusim.internal.formats.io.RecordBuilder;
import io.github.xpusim.internal.formats.io.RecordReader;
import io.github.xpusim.internal.formats.io.SharedValues;
import io.github.xpusim.internal.formats.io.SortedRecords;
import io.github.xpusim.internal.formats.table.PlainLines;
import io.github.xpusim.internal.formats.trace.column.Column;
import io.github.xpusim.internal.formats.trace.column.NativeRow;
import io.github.xpusim.internal.formats.trace.column.RowCells;
import io.github.xpusim.internal.formats.trace.column.Timestamp;
import io.github.xpusim.spi.Location;
import java.time.ZoneId;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a trace in file order, each as its line, its template's number, its id and its times.
 * On disk when they are many.
 */
final class RowSpool implements AutoCloseable {
  /** In place of a duration, where its text follows. */
  private static final int UNPARSED = -1;

  /** The same, where the texts of {@code until} and {@code active_for} follow too. */
  private static final int WITH_LIFETIME = -2;

  private final SortedRecords records = new SortedRecords();
  private final RecordBuilder builder = new RecordBuilder();
  private final SharedValues<RowCells> templates = new SharedValues<>(RowCells::packInto);
  private long size;

  /**
   * Adds a row. Its duration stays text, since a rewrite may replace one that is not valid.
   *
   * @return the number of its template, or -1 if the template is not shared
   */
  int add(NativeRow row, ZoneId zone) {
    RowCells template = row.otherCells();
    int number = templates.numberOf(template);
    templates.put(builder, template, number);
    builder.putNumber(row.hasLifetime() ? WITH_LIFETIME : UNPARSED);
    builder.putText(row.get(Column.DURATION));
    if (row.hasLifetime()) {
      builder.putText(row.get(Column.UNTIL));
      builder.putText(row.get(Column.ACTIVE_FOR));
    }
    builder.putNumber(row.location().line());
    builder.putText(row.get(Column.ID));
    finish(
        row.has(Column.SUBMIT) ? row.timestamp(Column.SUBMIT, zone) : null,
        row.has(Column.RECORDED_START) ? row.timestamp(Column.RECORDED_START, zone) : null);
    return number;
  }

  /**
   * Adds a row that has the template of an earlier one.
   *
   * @param id its field of the line, or -1
   */
  void add(
      PlainLines line,
      int template,
      int id,
      long durationMs,
      @Nullable Timestamp submit,
      @Nullable Timestamp recordedStart) {
    builder.putNumber(template);
    builder.putNumber(durationMs);
    builder.putNumber(line.number());
    if (id < 0) {
      builder.putText("");
    } else {
      line.putText(id, builder);
    }
    finish(submit, recordedStart);
  }

  private void finish(@Nullable Timestamp submit, @Nullable Timestamp recordedStart) {
    put(submit);
    put(recordedStart);
    builder.addTo(records, size++);
  }

  private void put(@Nullable Timestamp timestamp) {
    builder.putNumber(timestamp == null ? 0 : timestamp.dated() ? 1 : 2);
    if (timestamp != null) {
      builder.putNumber(timestamp.millis());
    }
  }

  private static @Nullable Timestamp timestamp(RecordReader record) {
    int kind = record.integer();
    return kind == 0 ? null : new Timestamp(record.number(), kind == 1);
  }

  /** Hands over a fresh copy of each row. */
  void forEach(String fileName, Map<Column, String> labels, Consumer<NativeRow> rows) {
    try (SortedRecords.Cursor cursor = records.cursor()) {
      while (cursor.next()) {
        rows.accept(row(cursor.record(), fileName, labels));
      }
    }
  }

  private NativeRow row(RecordReader record, String fileName, Map<Column, String> labels) {
    RowCells shared = templates.shared(record);
    RowCells others = shared != null ? shared : RowCells.unpack(record);
    long durationMs = record.number();
    String duration = durationMs < 0 ? record.text() : "";
    String until = durationMs == WITH_LIFETIME ? record.text() : "";
    String activeFor = durationMs == WITH_LIFETIME ? record.text() : "";
    NativeRow row = new NativeRow(new Location(fileName, record.number()), labels);
    row.set(Column.ID, record.text());
    if (durationMs < 0) {
      row.set(Column.DURATION, duration);
    }
    if (durationMs == WITH_LIFETIME) {
      row.set(Column.UNTIL, until);
      row.set(Column.ACTIVE_FOR, activeFor);
    }
    row.restore(others, shared != null, durationMs, timestamp(record), timestamp(record));
    return row;
  }

  long size() {
    return size;
  }

  @Override
  public void close() {
    records.close();
  }
}
