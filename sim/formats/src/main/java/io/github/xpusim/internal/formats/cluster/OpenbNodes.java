package io.github.xpusim.internal.formats.cluster;

import io.github.xpusim.internal.core.text.Quantities;
import io.github.xpusim.internal.core.text.Suggestions;
import io.github.xpusim.internal.formats.io.InputFiles;
import io.github.xpusim.internal.formats.table.CsvTable;
import io.github.xpusim.internal.policies.Vendors;
import io.github.xpusim.model.Device;
import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Registration;
import io.github.xpusim.model.Speeds;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Location;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the node list of Alibaba's gpu-v2023 trace. Each model of card makes a pool. */
public final class OpenbNodes {
  private static final String NAME = "sn";
  private static final String CPU = "cpu_milli";
  private static final String MEMORY = "memory_mib";
  private static final String CARDS = "gpu";
  private static final String MODEL = "model";
  private static final String VENDOR = "vendor";
  private static final List<String> COLUMNS = List.of(NAME, CPU, MEMORY, CARDS, MODEL);

  private final InventorySpec spec;
  private final Catalogue catalogue;
  private final Notes notes;

  OpenbNodes(InventorySpec spec, Catalogue catalogue, Notes notes) {
    this.spec = spec;
    this.catalogue = catalogue;
    this.notes = notes;
  }

  /** Whether a table with this header is such a list. */
  public static boolean recognises(List<String> header) {
    return header.contains(NAME) && header.contains(CARDS);
  }

  List<Node> read(InputFiles files) {
    Path file = files.resolve(spec.file());
    List<Node> nodes = new ArrayList<>();
    long rows = 0;
    try (CsvTable table = CsvTable.open(files.open(file), file.toString())) {
      checkColumns(table.header(), file);
      Set<String> names = new HashSet<>();
      for (CsvTable.Row row : table) {
        rows++;
        String name = row.get(column(NAME));
        if (name.isEmpty() || !names.add(name)) {
          throw new InputException(
              row.location(),
              column(NAME)
                  + ": '"
                  + name
                  + "' is empty or repeated; give each node a name of its own");
        }
        if (spec.hasRoomAfter(nodes.size()) && isWanted(row)) {
          nodes.add(node(row, name, nodes.size()));
        }
      }
    } catch (IOException e) {
      throw InputFiles.unreadable(file, e);
    }
    spec.report(nodes.size(), rows, file, notes);
    return nodes;
  }

  private void checkColumns(List<String> header, Path file) {
    spec.columns()
        .entries()
        .forEach(
            (ours, theirs) -> {
              if (!COLUMNS.contains(ours)) {
                throw new InputException(
                    theirs.location(), Suggestions.unknown("column", ours, COLUMNS));
              }
            });
    for (String ours : COLUMNS) {
      if (!header.contains(column(ours))) {
        throw new InputException(
            new Location(file.toString(), 1),
            "has no column '"
                + column(ours)
                + "'; a node list needs "
                + String.join(", ", COLUMNS)
                + ", or 'columns' to give its own names for them. For an sinfo listing without a header, write columns: [node, cpus, ...]");
      }
    }
    List<String> testable =
        Stream.of(COLUMNS, List.of(VENDOR), header).flatMap(List::stream).distinct().toList();
    for (String key : spec.where().keySet()) {
      if (!testable.contains(key)) {
        throw new InputException(
            spec.source().get("where", key).location(),
            Suggestions.unknown("column", key, testable));
      }
    }
  }

  private String column(String ours) {
    Tree theirs = spec.columns().entries().get(ours);
    return theirs == null ? ours : theirs.text().strip().toLowerCase(Locale.ROOT);
  }

  private boolean isWanted(CsvTable.Row row) {
    return spec.where().entrySet().stream()
        .allMatch(
            term ->
                term.getValue().stream()
                    .flatMap(choices -> Arrays.stream(choices.split("\\|", -1)))
                    .anyMatch(value -> matches(row, term.getKey(), value.strip())));
  }

  private boolean matches(CsvTable.Row row, String key, String value) {
    Optional<DeviceModel> model =
        catalogue.find(row.get(column(MODEL))).map(Catalogue.Entry::model);
    return row.get(column(key)).equalsIgnoreCase(value)
        || (key.equals(MODEL) && model.filter(known -> known.matches(value)).isPresent())
        || (key.equals(VENDOR)
            && model.isPresent()
            && model.map(DeviceModel::vendor).equals(Vendors.find(value)));
  }

  private Node node(CsvTable.Row row, String name, int position) {
    long count = row.parse(column(CARDS), OpenbNodes::whole);
    if (count > DeviceSpec.MOST_CARDS) {
      throw new InputException(
          row.location(),
          column(CARDS) + ": a node can have 0 to " + DeviceSpec.MOST_CARDS + " cards");
    }
    return node(
        position,
        name,
        row.parse(column(CPU), OpenbNodes::whole),
        row.parse(column(MEMORY), OpenbNodes::whole) * Quantities.MIB,
        (int) count,
        count > 0 ? row.parse(column(MODEL), text -> catalogue.model(text, notes)) : null);
  }

  /** A node in the pool of its model, which is null if it has no cards. */
  static Node node(
      int position,
      String name,
      long cpuMilli,
      long memoryBytes,
      int count,
      @Nullable DeviceModel model) {
    List<Device> cards = new ArrayList<>();
    for (int i = 0; model != null && i < count; i++) {
      cards.add(new Device(name + "-" + i, model, 0, Registration.DEFAULT));
    }
    return new Node(
        position,
        name,
        cards.isEmpty() ? "cpu" : cards.get(0).model().name(),
        cpuMilli,
        memoryBytes,
        cards,
        Map.of(),
        Map.of(),
        Speeds.NONE);
  }

  private static long whole(String text) {
    try {
      return Quantities.decimal(text).intValueExact();
    } catch (ArithmeticException e) {
      throw new InputException(
          "'" + text + "' is not a whole number of a likely size; write it like 8 or 96000");
    }
  }
}
