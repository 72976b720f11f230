package io.github.xpusim.internal.formats.table;

import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Location;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The first row of a table. It is also where a file shows that it is not CSV at all. */
final class Header {
  static final String NOT_UTF8 = "this is not UTF-8 text; save the file as CSV UTF-8";

  private static final String TITLE =
      "the header must be the first row, so delete any title or comment above it";

  /** What the decoder puts in place of bytes that it cannot read. */
  private static final char REPLACEMENT = '\uFFFD';

  private final Map<String, Integer> indices = new LinkedHashMap<>();
  private final List<String> names;
  private final Location location;
  private final long named;

  Header(List<String> fields, Location location) {
    this.location = location;
    named = fields.stream().filter(field -> !field.isBlank()).count();
    refuseOtherKinds(fields, location);
    refuseOtherText(fields);
    for (String field : fields) {
      String name =
          field.isBlank()
              ? "column " + (indices.size() + 1)
              : field.strip().toLowerCase(Locale.ROOT);
      if (indices.putIfAbsent(name, indices.size()) != null) {
        throw error("the header has the column '" + name + "' twice; keep one (" + TITLE + ")");
      }
    }
    names = List.copyOf(indices.keySet());
  }

  /** Refuses a first row that is not text. */
  static void refuseOtherKinds(List<String> fields, Location location) {
    String first = fields.get(0);
    if (first.startsWith("PK\3\4")) {
      throw new InputException(
          location, "this is an Excel workbook or a zip archive; save the table as CSV UTF-8");
    }
    if (first.startsWith("\37" + REPLACEMENT)) {
      throw new InputException(location, "this file is gzipped; give it a name that ends in .gz");
    }
    if (first.contains("\0ustar")) {
      throw new InputException(
          location, "this is a tar archive; unpack it with 'tar xf', and name the table in it");
    }
    if (fields.stream().anyMatch(Header::isGarbled)) {
      throw new InputException(location, NOT_UTF8);
    }
  }

  private void refuseOtherText(List<String> fields) {
    String first = fields.get(0);
    boolean remark = fields.size() == 1 && Stream.of("#", "//", "```").anyMatch(first::startsWith);
    if (remark || first.startsWith("sep=") || (named == 1 && fields.size() > 2)) {
      throw error("this does not look like a header; " + TITLE);
    }
    if (fields.size() == 1) {
      refuseSeparator(first, ';', "semicolons");
      refuseSeparator(first, '\t', "tabs");
      refuseSeparator(first, '|', "bars");
    }
  }

  private void refuseSeparator(String line, char separator, String name) {
    if (line.strip().indexOf(separator) >= 0) {
      throw error(
          "the columns are separated by "
              + name
              + "; save the table with commas between columns and points in decimals");
    }
  }

  static boolean isGarbled(String text) {
    return text.indexOf(REPLACEMENT) >= 0 || text.indexOf('\0') >= 0;
  }

  List<String> names() {
    return names;
  }

  /** The column's position, or -1. */
  int indexOf(String column) {
    return indices.getOrDefault(column, -1);
  }

  void checkWidth(int width, Location row) {
    if (width == names.size()) {
      return;
    }
    if (location.line() == 0) {
      throw new InputException(
          row,
          "this row has %s values, but must have these %s, with commas between them: %s"
              .formatted(width, names.size(), String.join(", ", names)));
    }
    String fix;
    if (width < names.size()) {
      fix = "give every column a value, even an empty one, and delete any note or total";
    } else {
      fix = named <= 2 ? TITLE : "put quotes around a value that holds a comma";
    }
    throw new InputException(
        row,
        "this row has %s values, but the header on line %s has %s; %s"
            .formatted(width, location.line(), names.size(), fix));
  }

  private InputException error(String problem) {
    return new InputException(location, problem);
  }
}
