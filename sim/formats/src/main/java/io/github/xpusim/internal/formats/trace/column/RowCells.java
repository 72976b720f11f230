package io.github.xpusim.internal.formats.trace.column;

import io.github.xpusim.internal.formats.io.RecordBuilder;
import io.github.xpusim.internal.formats.io.RecordReader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The cells of a row in some of its columns, as a value. */
public final class RowCells {
  /** The columns that are not empty, each as its {@link Column#bit}. */
  final long columns;

  final String[] texts;
  private final int hash;

  RowCells(long columns, String[] texts) {
    this.columns = columns;
    this.texts = texts;
    this.hash = 31 * Arrays.hashCode(texts) + Long.hashCode(columns);
  }

  /** Null if the cell is empty, or not among these. */
  @Nullable String get(Column column) {
    return (columns & column.bit()) == 0
        ? null
        : texts[Long.bitCount(columns & (column.bit() - 1))];
  }

  public void packInto(RecordBuilder record) {
    record.putNumber(columns);
    for (String text : texts) {
      record.putText(text);
    }
  }

  public static RowCells unpack(RecordReader record) {
    long columns = record.number();
    String[] texts = new String[Long.bitCount(columns)];
    Arrays.setAll(texts, i -> record.text());
    return new RowCells(columns, texts);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof RowCells cells
            && columns == cells.columns
            && Arrays.equals(texts, cells.texts));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
