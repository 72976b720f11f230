package io.github.xpusim.internal.formats.trace;

import io.github.xpusim.internal.core.text.Quantities;
import io.github.xpusim.internal.policies.Vendors;
import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** Gives meaning to the values that a scenario writes under a native column's name. */
public final class ColumnValues {
  private final RequestReader requests;
  private final Timeline timeline;

  public ColumnValues(RequestReader requests, Timeline timeline) {
    this.requests = requests;
    this.timeline = timeline;
  }

  /** The value as a cell. It is checked here, so that an error points at the scenario's line. */
  public String cell(ColumnName name, Tree value) {
    Column column = name.column();
    boolean structured =
        column == Column.POD || column == Column.SPEED || column == Column.NODE_SELECTOR;
    boolean several = column == Column.VENDOR || column == Column.MODEL;
    if ((value.isMapping() && !structured) || (value.isList() && !several)) {
      throw value.error("expected a single value");
    }
    String cell =
        name.withUnit(
            Json.cell(
                column == Column.POD && !value.isAbsent() ? PodManifest.essence(value) : value));
    try {
      if (column == Column.POD) {
        NativeRow row = new NativeRow(value.location(), Map.of());
        row.set(column, cell);
        requests.request(row);
      } else if (!cell.isEmpty()) {
        meaning(column, cell);
      }
    } catch (InputException e) {
      throw e.at(value.location(), value.name());
    }
    return cell;
  }

  /**
   * What a cell stands for: equal for {@code 1} and {@code 1.0}, or {@code 1Gi} and {@code 1024Mi}.
   */
  private Object meaning(Column column, String cell) {
    return switch (column) {
      case ID, USER, QUEUE, POD, VM_TYPE, ARCH, NETWORK -> cell;
      case SUBMIT, RECORDED_START -> timeline.offset(cell);
      case DURATION -> Cells.duration(cell);
      case TIME_LIMIT -> Cells.timeLimit(cell);
      case KIND -> Cells.isService(cell);
      case PRIORITY, SLOTS, REPLICAS -> Cells.integer(cell);
      case SPEED -> SpeedParser.parse(cell, requests.knownModels());
      case CPU -> Quantities.cpuMilli(cell);
      case MEMORY, STORAGE -> Quantities.bytes(cell);
      case NODE_SELECTOR -> Cells.selector(cell);
      case VENDOR -> CardNames.vendors(cell);
      case MODEL -> CardNames.filter(List.of(), cell, requests.knownModels());
      case DEVICES -> Cells.devices(cell);
      case DEVICE_MEMORY, DEVICE_MEMORY_USAGE -> Cells.cardMemory(cell);
      case DEVICE_CORES, CORE_USAGE -> Cells.percent(cell);
    };
  }

  /** Whether a row has this value, or any of a list of them or of {@code a|b}. */
  public Predicate<NativeRow> condition(Tree given) {
    ColumnName name = ColumnName.of(given);
    Column column = name.column();
    if (column == Column.POD) {
      throw given.error("choose pods by what they ask for, such as vendor or devices");
    }
    List<Predicate<String>> tests = new ArrayList<>();
    for (Tree item : given.isList() ? given.items() : List.of(given)) {
      for (Tree choice : choices(item, column)) {
        tests.add(test(column, cell(name, choice)));
      }
    }
    BoundedCache<String, Boolean> verdicts = new BoundedCache<>();
    Function<String, Boolean> verdict = cell -> tests.stream().anyMatch(test -> test.test(cell));
    return row -> row.parse(column, ignored -> verdicts.get(effective(row, column), verdict));
  }

  private static List<Tree> choices(Tree item, Column column) {
    if (!item.isScalar() || column == Column.SPEED || column == Column.NODE_SELECTOR) {
      return List.of(item);
    }
    return Cells.alternatives(item.text()).stream()
        .map(text -> Tree.scalar(item.location(), item.name(), text))
        .toList();
  }

  private Predicate<String> test(Column column, String wanted) {
    if (wanted.isEmpty()) {
      return String::isEmpty;
    }
    Object meaning = meaning(column, wanted);
    Predicate<String> test =
        switch (column) {
          case VENDOR -> cell -> CardNames.vendors(cell).contains(Vendors.parse(wanted));
          case MODEL ->
              cell -> Cells.alternatives(cell).stream().anyMatch(own -> hasWords(own, wanted));
          case NODE_SELECTOR ->
              cell ->
                  Cells.selector(cell).entrySet().containsAll(Cells.selector(wanted).entrySet());
          default -> cell -> meaning(column, cell).equals(meaning);
        };
    return cell -> !cell.isEmpty() && test.test(cell);
  }

  /** As a card matches a model: a job that asks for {@code A100-80G} asks for an {@code A100}. */
  private static boolean hasWords(String asked, String words) {
    return !asked.startsWith(CardNames.NOT)
        && new DeviceModel(asked, "", 0, "", "", List.of()).matches(words);
  }

  /** The cell, or what its absence or the row's pod stands for. */
  private String effective(NativeRow row, Column column) {
    if (row.has(column)) {
      return row.get(column);
    }
    if (row.has(Column.POD) && column == Column.NODE_SELECTOR) {
      return Json.cell(Json.tree(row.get(Column.POD)).get(PodManifest.NODE_SELECTOR));
    }
    String absent =
        switch (column) {
          case KIND ->
              row.get(Column.DURATION).equalsIgnoreCase(Cells.FOREVER) ? Cells.SERVICE : "batch";
          case DEVICES -> requests.request(row).devices().isEmpty() ? "0" : "1";
          case PRIORITY, CPU, MEMORY -> "0";
          case REPLICAS -> "1";
          default -> "";
        };
    if (!row.has(Column.POD) || !Column.RESOURCES.contains(column)) {
      return absent;
    }
    String cell = requests.neutralCells(row).getOrDefault(column, absent);
    // The vendor of a pod with an unknown resource is that resource's name, which no rule can give.
    return column == Column.VENDOR && cell.contains("/") ? "" : cell;
  }
}
