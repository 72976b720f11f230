package io.github.xpusim.internal.formats.trace;

import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.internal.core.text.Quantities;
import io.github.xpusim.internal.core.text.Suggestions;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Tree;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A native column as someone named it, perhaps with a unit: {@code memory_mib}, {@code Memory
 * (GiB)}.
 *
 * @param unit what follows a bare number to make it a value of the column; often empty
 */
public record ColumnName(Column column, String unit) {
  private static final Map<String, ColumnName> KNOWN = known();
  private static final Pattern SEPARATORS = Pattern.compile("[\\s_()\\[\\]-]+");

  /** What other tools call our columns. They are only suggested, as their meaning varies. */
  private static final Map<String, Column> ELSEWHERE =
      Map.ofEntries(
          Map.entry("name", Column.ID),
          Map.entry("job_id", Column.ID),
          Map.entry("submit_time", Column.SUBMIT),
          Map.entry("arrival", Column.SUBMIT),
          Map.entry("runtime", Column.DURATION),
          Map.entry("gpu", Column.DEVICES),
          Map.entry("gpus", Column.DEVICES),
          Map.entry("num_gpu", Column.DEVICES),
          Map.entry("num_gpus", Column.DEVICES),
          Map.entry("gpu_type", Column.MODEL),
          Map.entry("gpu_memory", Column.DEVICE_MEMORY),
          Map.entry("mem", Column.MEMORY));

  public static Optional<ColumnName> find(String name) {
    return Optional.ofNullable(KNOWN.get(normal(name)));
  }

  /** The column that a key of the scenario names. */
  public static ColumnName of(Tree entry) {
    return find(entry.name())
        .orElseThrow(
            () ->
                new InputException(
                    entry.location(),
                    suggestion(entry.name())
                        .map(
                            match ->
                                "unknown column '%s'; did you mean '%s'?"
                                    .formatted(entry.name(), match))
                        .orElseGet(() -> Suggestions.unknown("column", entry.name(), words()))));
  }

  /** The native name that was probably meant. */
  static Optional<String> suggestion(String name) {
    return Optional.ofNullable(ELSEWHERE.get(normal(name)))
        .map(Column::word)
        .or(() -> Suggestions.closest(normal(name), KNOWN.keySet()));
  }

  /** The cell with this name's unit written into it, unless it has a unit of its own. */
  public String withUnit(String cell) {
    if (unit.isEmpty() || cell.isEmpty() || !Character.isDigit(cell.charAt(cell.length() - 1))) {
      return cell;
    }
    if (unit.equals("ms")) {
      // As seconds, so that an epoch value is still recognised.
      long millis = Quantities.plain(cell, cell.length(), 0);
      if (millis >= 0) {
        return Durations.seconds(millis);
      }
    }
    return cell + unit;
  }

  private static String normal(String name) {
    String spaced = name.toLowerCase(Locale.ROOT).replace("%", " pct");
    return SEPARATORS.matcher(spaced).replaceAll(" ").strip().replace(' ', '_');
  }

  private static List<String> words() {
    return Column.ALL.stream().map(Column::word).toList();
  }

  private static Map<String, ColumnName> known() {
    Map<String, ColumnName> names = new LinkedHashMap<>();
    Column.ALL.forEach(column -> names.put(column.word(), new ColumnName(column, "")));
    for (Column column : Column.ALL) {
      new TreeMap<>(units(column.measure()))
          .forEach(
              (ending, unit) ->
                  names.put(column.word() + "_" + ending, new ColumnName(column, unit)));
    }
    return names;
  }

  private static Map<String, String> units(Column.Measure measure) {
    return switch (measure) {
      case TEXT, COUNT -> Map.of();
      case TIME ->
          Map.of(
              "ms", "ms", "s", "", "sec", "", "seconds", "", "min", "m", "minutes", "m", "h", "h",
              "hours", "h", "d", "d", "days", "d");
      case CORES -> Map.of("milli", "m", "cores", "");
      case BYTES ->
          Map.of(
              "bytes", "B", "kib", "Ki", "mib", "Mi", "mi", "Mi", "mb", "Mi", "gib", "Gi", "gi",
              "Gi", "gb", "Gi", "tib", "Ti");
      case PERCENT -> Map.of("pct", "%", "percent", "%");
      case CARD_MEMORY -> {
        Map<String, String> either = new HashMap<>(units(Column.Measure.BYTES));
        either.putAll(units(Column.Measure.PERCENT));
        yield either;
      }
    };
  }
}
