package io.github.xpusim.internal.formats.slurm;

import io.github.xpusim.internal.core.text.Garbled;
import io.github.xpusim.internal.core.text.Suggestions;
import io.github.xpusim.internal.formats.io.BadRows;
import io.github.xpusim.model.Node;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Location;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.Tree;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a listing of {@code sinfo}, whose columns are separated by {@code |} or by spaces. */
final class Sinfo {
  static final String COMMAND = "sinfo -N -o \"%N|%P|%c|%m|%G|%f|%T\"";

  /** The columns that are read, each with sinfo's letters for it and its headings. */
  private enum Field {
    NODE("%N %n", "nodelist hostnames nodehost host hostname name nodename"),
    PARTITION("%P %R", "partitionname"),
    CPUS("%c", "cpu"),
    MEMORY("%m", "memory_mib mem realmemory"),
    GRES("%G", "gpus"),
    FEATURES("%f", "avail_features feature"),
    WEIGHT("%w", "weight"),
    STATE("%T %t", "statelong statecompact"),
    SKIP("- _", "gres_used gresused ignore");

    private final String letters;
    private final String headings;

    Field(String letters, String headings) {
      this.letters = " " + letters + " ";
      this.headings = " " + Values.lower(name()) + " " + headings + " ";
    }

    static Optional<Field> called(String name) {
      return Arrays.stream(values())
          .filter(
              field ->
                  field.letters.contains(" " + name.replaceFirst("^%\\.?\\d*", "%") + " ")
                      || field.headings.contains(" " + Values.lower(name) + " "))
          .findFirst();
    }
  }

  private static final Pattern HEADER =
      Pattern.compile("(?=.*\\b(NODELIST|HOSTNAMES)\\b)[A-Z_:/()|;\\s]+");

  private final List<Field> fields;
  private final Map<String, SlurmNode> nodes = new LinkedHashMap<>();
  private final Map<String, Partition> partitions = new LinkedHashMap<>();
  private String usual = "";
  private long rows;

  private Sinfo(List<Field> fields) {
    this.fields = fields;
  }

  static boolean starts(List<String> head) {
    return head.stream().limit(Lines.MOST_ABOVE).anyMatch(HEADER.asMatchPredicate());
  }

  /** The file has a header unless {@code columns} lists them. */
  static SlurmInventory read(
      List<Lines.Line> lines, Tree columns, String fileName, BadRows badRows, Notes notes) {
    Optional<Lines.Line> header =
        lines.stream()
            .limit(Lines.MOST_ABOVE)
            .filter(line -> HEADER.matcher(line.text()).matches())
            .findFirst();
    boolean semicolons = header.filter(line -> line.text().contains(";")).isPresent();
    boolean given = columns.isList() || columns.isScalar();
    Sinfo sinfo =
        new Sinfo(
            given
                ? fields(columns)
                : split(header.orElseThrow().text(), semicolons, -1).stream()
                    .map(name -> Field.called(name).orElse(Field.SKIP))
                    .toList());
    if (!sinfo.fields.contains(Field.NODE)
        || Stream.of(Field.CPUS, Field.MEMORY, Field.GRES).noneMatch(sinfo.fields::contains)) {
      throw new InputException(
          given ? columns.location() : header.orElseThrow().location(),
          "an inventory needs the nodes' names, and their CPUs, memory or Gres; list them with "
              + COMMAND);
    }
    lines.stream()
        .skip(header.map(line -> lines.indexOf(line) + 1).orElse(0))
        .filter(line -> !HEADER.matcher(line.text()).matches())
        .forEach(line -> badRows.attempt(line.location(), () -> sinfo.add(line, semicolons)));
    badRows.report(sinfo.rows, notes);
    for (Field field : List.of(Field.CPUS, Field.MEMORY)) {
      if (!sinfo.fields.contains(field)) {
        notes.assume(
            "%s does not list the nodes' %s, so there is no limit unless cluster.overrides sets one."
                .formatted(fileName, field == Field.CPUS ? "CPUs" : "memory"));
      }
    }
    return new SlurmInventory(
        List.copyOf(sinfo.nodes.values()), new Partitions(sinfo.partitions.values(), sinfo.usual));
  }

  private static List<Field> fields(Tree columns) {
    List<String> names =
        columns.isList()
            ? columns.items().stream().map(Tree::text).toList()
            : List.of(columns.text().strip().split("[|,\\s]+", -1));
    List<String> valid =
        Arrays.stream(Field.values()).map(field -> Values.lower(field.name())).toList();
    return names.stream()
        .map(
            name ->
                Field.called(name)
                    .or(() -> Optional.of(Field.SKIP).filter(skip -> name.startsWith("%")))
                    .orElseThrow(() -> columns.error(Suggestions.unknown("column", name, valid))))
        .toList();
  }

  private static List<String> split(String line, boolean semicolons, int most) {
    return Arrays.stream(line.split(line.contains("|") ? "\\|" : semicolons ? ";" : "\\s+", most))
        .map(String::strip)
        .toList();
  }

  private void add(Lines.Line line, boolean semicolons) {
    // Only a last column that is not read, such as REASON, may hold the separator.
    List<String> cells =
        split(
            line.text(),
            semicolons,
            fields.get(fields.size() - 1) == Field.SKIP ? fields.size() : -1);
    if (cells.size() != fields.size()
        && !(cells.size() == fields.size() + 1 && line.text().endsWith("|"))) {
      throw new InputException(
          line.location(),
          "this line has %s columns, and %s are named; if some have run together, list the nodes with %s"
              .formatted(cells.size(), fields.size(), COMMAND));
    }
    Function<Field, String> cell =
        field -> fields.contains(field) ? Garbled.refuse(cells.get(fields.indexOf(field))) : "";
    try {
      List<String> names = HostList.expand(cell.apply(Field.NODE));
      names.forEach(
          name -> nodes.computeIfAbsent(name, unused -> node(name, cell, line.location())));
      for (String written : Values.items(cell.apply(Field.PARTITION))) {
        String name = written.replaceFirst("\\*$", "");
        usual = written.endsWith("*") ? name : usual;
        partitions
            .computeIfAbsent(name, unused -> new Partition(name, new HashSet<>()))
            .nodes()
            .addAll(names);
      }
      rows++;
    } catch (InputException e) {
      throw e.at(line.location());
    }
  }

  private SlurmNode node(String name, Function<Field, String> cell, Location where) {
    if (name.isEmpty()) {
      throw new InputException("this line names no node; remove it");
    }
    return new SlurmNode(
        where,
        name,
        fields.contains(Field.CPUS)
            ? Values.count(exact(cell.apply(Field.CPUS))) * 1000
            : Node.UNLIMITED,
        fields.contains(Field.MEMORY)
            ? Values.bytes(exact(cell.apply(Field.MEMORY)))
            : Node.UNLIMITED,
        Gres.list(whole(cell.apply(Field.GRES))),
        Values.items(cell.apply(Field.FEATURES)),
        fields.contains(Field.WEIGHT) ? Values.amount(exact(cell.apply(Field.WEIGHT))) : 1,
        SlurmNode.state(cell.apply(Field.STATE)));
  }

  private static String exact(String number) {
    if (number.endsWith("+")) {
      throw new InputException(
          "'" + number + "' stands for nodes that differ; list each with " + COMMAND);
    }
    return number;
  }

  private static String whole(String gres) {
    if (gres.lastIndexOf('(') > gres.lastIndexOf(')') || gres.endsWith(":")) {
      throw new InputException(
          "the Gres '" + gres + "' is cut short; list the nodes with " + COMMAND);
    }
    return gres;
  }
}
