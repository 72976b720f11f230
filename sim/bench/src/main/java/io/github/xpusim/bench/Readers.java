package io.github.xpusim.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The rows that time {@code xpusim validate} on each kind of file, at two sizes. */
final class Readers {
  private interface Sample {
    void write(Path file, int size) throws IOException;
  }

  private record Kind(String name, String extension, int usual, String things, Sample sample) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind("csv", "csv", 100_000, "jobs in native CSV", Samples::csv),
          new Kind("jsonl", "jsonl", 100_000, "jobs in JSON Lines", Samples::jsonLines),
          new Kind("xlsx", "xlsx", 20_000, "jobs in a workbook", Samples::workbook),
          new Kind("sacct", "psv", 100_000, "jobs from sacct", Samples::sacct),
          new Kind("swf", "swf", 100_000, "jobs in SWF", Samples::swf),
          new Kind("kubectl", "yaml", 200, "nodes of 8 pods from kubectl", Samples::dump),
          new Kind("slurm", "conf", 1000, "nodes in slurm.conf", Samples::slurmConf),
          new Kind("scenario", "yaml", 100, "pools in a scenario", Samples::scenario));

  private Readers() {}

  static List<Case> cases(double scale) {
    List<Case> cases = new ArrayList<>();
    for (Kind kind : KINDS) {
      String name = "read-" + kind.name;
      int size = Case.scaled(kind.usual, scale);
      cases.add(of(name, kind, size, Target.NONE));
      cases.add(of(name + "-10", kind, 10 * size, Target.beside(name)));
    }
    return cases;
  }

  private static Case of(String name, Kind kind, int size, Target target) {
    return new Case(
        name,
        Case.count(size) + " " + kind.things,
        target,
        desk -> {
          Path file = desk.own().resolve("sample." + kind.extension);
          kind.sample.write(file, size);
          Cost cost = desk.xpusim("", "validate", file);
          String said = Files.readString(desk.log());
          if (!Pattern.compile("\\b" + size + " (job|node)")
              .matcher(said.replace(",", ""))
              .find()) {
            throw new Failure("validate did not count " + size + " " + kind.things + "\n" + said);
          }
          return cost;
        });
  }
}
