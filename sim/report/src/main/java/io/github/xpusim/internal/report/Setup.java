package io.github.xpusim.internal.report;

import io.github.xpusim.internal.formats.results.Manifest;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** What was simulated: the fleet, the window, the policies, the notes and the inputs. */
final class Setup {
  private static final int MOST_FLEETS = 12;
  private static final int MOST_OWNERS = 2;
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm xxx", Locale.ROOT);

  private Setup() {}

  /** The baseline's fleet in a line. */
  static String fleet(Results results) {
    List<Manifest.FleetRow> fleet = results.points().get(0).baseline().configuration().fleet();
    Map<String, Integer> cardsOfVendor = new LinkedHashMap<>();
    fleet.stream()
        .filter(row -> row.cards() > 0)
        .forEach(row -> cardsOfVendor.merge(row.vendor(), row.cards(), Integer::sum));
    int cards = fleet.stream().mapToInt(Manifest.FleetRow::cards).sum();
    StringJoiner vendors = new StringJoiner(", ", " (", ")").setEmptyValue("");
    cardsOfVendor.forEach((vendor, count) -> vendors.add(Unit.number(count) + " " + vendor));
    int nodes = fleet.stream().mapToInt(Manifest.FleetRow::nodes).sum();
    return (fleet.stream().anyMatch(Manifest.FleetRow::isCeiling) ? "up to " : "")
        + Words.count(nodes, "node")
        + " with "
        + (cards == 0 ? "no cards" : Words.count(cards, "card"))
        + vendors
        + (fleets(results).size() > 1 ? " in the first run; other runs have other fleets" : "");
  }

  /** The measured window in a line. */
  static String window(Results results) {
    if (results.isPacking()) {
      return "none: this is a packing experiment, which has no clock";
    }
    List<Manifest.RunEntry> runs = results.manifest().runs();
    Manifest.RunEntry first = runs.get(0);
    String line =
        Unit.SECONDS.print(first.toS() - first.fromS())
            + (", from " + date(first, first.fromS()) + " to " + date(first, first.toS()));
    if (runs.stream().allMatch(run -> run.fromS() == first.fromS() && run.toS() == first.toS())) {
      return line;
    }
    double[] lengths = runs.stream().mapToDouble(run -> run.toS() - run.fromS()).sorted().toArray();
    String shortest = Unit.SECONDS.print(lengths[0]);
    String longest = Unit.SECONDS.print(lengths[lengths.length - 1]);
    return line
        + " in the first run"
        + (shortest.equals(longest) ? "" : "; " + shortest + " to " + longest + " over all runs");
  }

  private static String date(Manifest.RunEntry run, double seconds) {
    try {
      String date = DATE.format(OffsetDateTime.parse(run.start()).plusSeconds((long) seconds));
      return date.replace("+00:00", "UTC");
    } catch (DateTimeException e) {
      return Unit.SECONDS.print(seconds) + " after " + run.start();
    }
  }

  /** The notes of one kind, each with the policies or runs that it is about. */
  static List<String> notes(Manifest manifest, String kind) {
    return manifest.notes().stream()
        .filter(note -> note.kind().equals(kind))
        .map(note -> note.scope().isEmpty() ? note.text() : note.text() + " (" + note.scope() + ")")
        .toList();
  }

  static List<Section> sections(Results results) {
    List<Section> sections = new ArrayList<>(List.of(fleetSection(results), policies(results)));
    sections.addAll(remarks(results.manifest()));
    return sections;
  }

  /** The assumptions, the notes and the inputs. */
  static List<Section> remarks(Manifest manifest) {
    List<Section> sections = new ArrayList<>();
    List<String> assumptions = notes(manifest, "assumption");
    if (!assumptions.isEmpty()) {
      Section.Note meaning = new Section.Note("The figures hold only as far as these do.");
      sections.add(
          new Section(
              "assumptions", "Assumptions", List.of(new Section.Items(assumptions), meaning)));
    }
    List<String> information = notes(manifest, "information");
    if (!information.isEmpty()) {
      sections.add(new Section("notes", "Notes", List.of(new Section.Items(information))));
    }
    if (!manifest.inputs().isEmpty()) {
      sections.add(inputs(manifest));
    }
    return sections;
  }

  /** Each distinct fleet, and the policies and sweep points that have it. */
  private static Map<List<Manifest.FleetRow>, List<String>> fleets(Results results) {
    Map<List<Manifest.FleetRow>, List<String>> fleets = new LinkedHashMap<>();
    for (Results.Point point : results.points()) {
      point.entries().stream()
          .collect(
              Collectors.groupingBy(
                  entry -> entry.configuration().fleet(),
                  LinkedHashMap::new,
                  Collectors.mapping(Results.Entry::policy, Collectors.toList())))
          .forEach(
              (fleet, policies) -> {
                boolean all = policies.size() == point.entries().size();
                fleets
                    .computeIfAbsent(fleet, unused -> new ArrayList<>())
                    .add(
                        (all ? "every policy" : String.join(", ", policies))
                            + (point.label().isEmpty() ? "" : " at " + point.label()));
              });
    }
    return fleets;
  }

  private static Section fleetSection(Results results) {
    Map<List<Manifest.FleetRow>, List<String>> fleets = fleets(results);
    List<Section.Block> blocks = new ArrayList<>();
    fleets.entrySet().stream()
        .limit(MOST_FLEETS)
        .forEach(
            fleet -> {
              Section.Block listing = listing(fleet.getKey());
              String title = "The fleet of " + owners(fleet.getValue());
              if (!blocks.isEmpty()) {
                blocks.add(new Section.Fold(title, List.of(listing)));
              } else {
                blocks.addAll(
                    fleets.size() == 1
                        ? List.of(listing)
                        : List.of(new Section.Note(title + ":"), listing));
              }
            });
    blocks.add(
        new Section.Note(
            "The physical nodes and cards. Every percentage is taken against those that exist at the time."
                + (fleets.size() > MOST_FLEETS ? " The other fleets are in manifest.json." : "")));
    return new Section("fleet", "Fleet", blocks);
  }

  private static String owners(List<String> all) {
    return all.size() <= MOST_OWNERS + 1
        ? String.join("; ", all)
        : owners(all.subList(0, MOST_OWNERS))
            + "; and at "
            + Words.count(all.size() - MOST_OWNERS, "more point");
  }

  private static Section.Listing listing(List<Manifest.FleetRow> fleet) {
    List<List<Grid.Cell>> rows = new ArrayList<>();
    for (Manifest.FleetRow row : fleet) {
      String model = row.model().isEmpty() ? "no cards" : row.model();
      String bound = row.isCeiling() ? "up to " : "";
      rows.add(
          fleetCells(
              row.pool(),
              row.vendor(),
              model,
              Grid.Cell.number(bound + Unit.number(row.nodes()), row.nodes()),
              Grid.Cell.number(
                  (row.cards() > 0 ? bound : "") + Unit.number(row.cards()), row.cards())));
    }
    return new Section.Listing(
        fleetCells("Pool", "Vendor", "Model", Grid.Cell.number("Nodes"), Grid.Cell.number("Cards")),
        rows);
  }

  private static List<Grid.Cell> fleetCells(
      String pool, String vendor, String model, Grid.Cell nodes, Grid.Cell cards) {
    return List.of(
        Grid.Cell.text(pool), Grid.Cell.text(vendor), Grid.Cell.text(model), nodes, cards);
  }

  private static Section policies(Results results) {
    Set<List<String>> seen = new HashSet<>();
    List<Grid.Row> rows = new ArrayList<>();
    for (Results.Entry entry : results.entries()) {
      String allocator = entry.configuration().allocator();
      String queue = results.isPacking() ? "not used" : entry.configuration().queue();
      if (seen.add(List.of(entry.policy(), allocator, queue))) {
        rows.add(new Grid.Row(entry, List.of(Grid.Cell.text(allocator), Grid.Cell.text(queue))));
      }
    }
    List<Grid.Cell> header = List.of(Grid.Cell.text("Allocator"), Grid.Cell.text("Queue"));
    return new Section(
        "policies",
        "Policies",
        List.of(
            new Section.Table(new Grid(header, List.of(new Grid.Band("", rows)))),
            new Section.Note(
                "The first is the baseline. The allocator decides where a job goes, and the queue"
                    + " which job is tried next. Their settings are in manifest.json.")));
  }

  private static Section inputs(Manifest manifest) {
    List<List<Grid.Cell>> rows = new ArrayList<>();
    for (Manifest.InputFile input : manifest.inputs()) {
      rows.add(
          List.of(
              Grid.Cell.text(input.file()),
              Grid.Cell.of(Unit.COUNT, (double) input.bytes()),
              new Grid.Cell(input.sha256(), "", "code")));
    }
    List<Grid.Cell> header =
        List.of(Grid.Cell.text("File"), Grid.Cell.number("Bytes"), Grid.Cell.text("SHA-256"));
    return new Section(
        "inputs",
        "Inputs",
        List.of(
            new Section.Listing(header, rows),
            new Section.Note(
                "The same files and the same version of xpusim give the same figures.")));
  }
}
