package io.github.xpusim.internal.formats.trace;

import io.github.xpusim.internal.formats.table.PlainLines;
import io.github.xpusim.internal.formats.trace.column.Column;
import io.github.xpusim.internal.formats.trace.column.NativeRow;
import io.github.xpusim.internal.formats.trace.column.Timestamp;
import io.github.xpusim.internal.formats.trace.column.TraceClock;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Stores the usual rows of a native table straight from their bytes. It parses the id and the
 * times, and looks the rest of the line up among the rows that were read in the ordinary way. It
 * refuses any line about which it has a doubt, so every check and every message stays on the
 * ordinary way.
 */
final class PlainRows implements Predicate<PlainLines> {
  private static final int MOST_KNOWN = 8192;

  /** Where the fields of a line are; -1 for one that the table lacks. */
  private static final class Positions {
    final int width;
    final int id;
    final int submit;
    final int duration;
    final int recordedStart;
    final int until;
    final int activeFor;
    final int[] others;

    Positions(int width, Map<Column, Integer> own) {
      this.width = width;
      id = own.getOrDefault(Column.ID, -1);
      submit = own.getOrDefault(Column.SUBMIT, -1);
      duration = own.getOrDefault(Column.DURATION, -1);
      recordedStart = own.getOrDefault(Column.RECORDED_START, -1);
      until = own.getOrDefault(Column.UNTIL, -1);
      activeFor = own.getOrDefault(Column.ACTIVE_FOR, -1);
      others = IntStream.range(0, width).filter(field -> !own.containsValue(field)).toArray();
    }
  }

  private final ColumnMapping mapping;
  private final TraceClock clock;
  private final RowSpool rows;

  /** For the other fields of a line, the number of the template that they gave. */
  private final Map<String, Integer> templates = new HashMap<>();

  private @Nullable Positions positions;
  private String missedKey = "";
  private long missedLine = -1;

  PlainRows(ColumnMapping mapping, TraceClock clock, RowSpool rows) {
    this.mapping = mapping;
    this.clock = clock;
    this.rows = rows;
  }

  /** Learns from a row that was stored in the ordinary way, with a template of this number. */
  void learn(long line, int template) {
    if (rows.size() == 1) {
      positions =
          mapping
              .barePositionsOf(NativeRow.OWN_COLUMNS)
              .filter(own -> own.containsKey(Column.DURATION))
              .map(own -> new Positions(mapping.width(), own))
              .orElse(null);
    }
    if (line == missedLine && template >= 0 && templates.size() < MOST_KNOWN) {
      templates.put(missedKey, template);
    }
  }

  @Override
  public boolean test(PlainLines line) {
    Positions at = positions;
    if (at == null
        || line.width() != at.width
        || isGiven(line, at.until)
        || isGiven(line, at.activeFor)) {
      return false;
    }
    String key = line.keyOf(at.others);
    Integer template = templates.get(key);
    if (template == null) {
      missedKey = key;
      missedLine = line.number();
      return false;
    }
    long duration = line.thousandths(at.duration);
    Timestamp submit = timestamp(line, at.submit);
    Timestamp recordedStart = timestamp(line, at.recordedStart);
    if (duration < 0
        || (submit == null && isGiven(line, at.submit))
        || (recordedStart == null && isGiven(line, at.recordedStart))
        || (at.id >= 0 && !line.isWord(at.id))) {
      return false;
    }
    if (submit != null) {
      clock.observe(submit);
    }
    rows.add(line, template, at.id, duration, submit, recordedStart);
    return true;
  }

  private static boolean isGiven(PlainLines line, int field) {
    return field >= 0 && !line.isEmpty(field);
  }

  /** Null unless the field is a plain number or a usual date, of the same kind as those before. */
  private @Nullable Timestamp timestamp(PlainLines line, int field) {
    if (!isGiven(line, field)) {
      return null;
    }
    long millis = line.thousandths(field);
    Timestamp timestamp =
        millis >= 0
            ? Timestamp.ofSeconds(millis)
            : Timestamp.ofUsualDate(line.text(field), clock.zone());
    return timestamp != null && clock.hasSeenKindOf(timestamp) ? timestamp : null;
  }
}
