package io.github.xpusim.internal.formats.trace;

import io.github.xpusim.internal.formats.table.CsvTable;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.TraceFormat;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** xpusim's own trace: CSV with a header, or JSON Lines with the same names. */
public final class NativeFormat implements TraceFormat {
  static final String NAME = "native";

  /** An apostrophe keeps a spreadsheet from taking text for a formula, and is no part of it. */
  private static String unguarded(String cell) {
    boolean guarded =
        cell.length() > 1 && cell.charAt(0) == '\'' && "=+-@'".indexOf(cell.charAt(1)) >= 0;
    return guarded ? cell.substring(1) : cell;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String summary() {
    return "CSV or JSON Lines with a row for each job; 'columns' maps another table onto it.";
  }

  @Override
  public boolean recognises(InputStream head) throws IOException {
    byte[] bytes = head.readAllBytes();
    List<String> names =
        JsonLines.starts(bytes)
            ? JsonLines.firstKeys(bytes)
            : CsvTable.open(new ByteArrayInputStream(bytes), NAME).header();
    return names.stream()
        .flatMap(name -> ColumnName.find(name).stream())
        .map(ColumnName::column)
        .anyMatch(Set.of(Column.SUBMIT, Column.DURATION, Column.POD)::contains);
  }

  @Override
  public void read(InputStream in, String fileName, Consumer<Row> rows, Notes notes)
      throws IOException {
    BufferedInputStream buffered = new BufferedInputStream(in);
    if (JsonLines.starts(TraceFormats.peek(buffered))) {
      JsonLines.read(buffered, fileName, rows);
      return;
    }
    CsvTable table = CsvTable.open(buffered, fileName);
    for (CsvTable.Row row : table) {
      Map<String, String> cells = new LinkedHashMap<>(2 * table.header().size());
      for (int i = 0; i < table.header().size(); i++) {
        cells.put(table.header().get(i), unguarded(row.get(i)));
      }
      rows.accept(new Row(row.location(), cells));
    }
  }
}
