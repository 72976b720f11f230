package io.github.xpusim.internal.cli;

import io.github.xpusim.internal.core.text.Plurals;
import io.github.xpusim.internal.formats.results.FolderNames;
import io.github.xpusim.internal.formats.results.StagedFolder;
import io.github.xpusim.internal.formats.scenario.Scenario;
import io.github.xpusim.internal.formats.scenario.ScenarioReader;
import io.github.xpusim.internal.formats.settings.Extensions;
import io.github.xpusim.internal.study.Executor;
import io.github.xpusim.internal.study.Study;
import io.github.xpusim.internal.study.batch.Batch;
import io.github.xpusim.internal.study.batch.Ending;
import io.github.xpusim.internal.study.batch.Shard;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description =
        "Runs every policy, sweep point and seed, prints the comparison, and writes the results and a report.")
final class RunCommand extends PluggableCommand {
  static final Path REPORTS = Path.of("reports");
  static final String SET = "Changes a value of the scenario, or of a file that it names.";
  static final String NO_REPORT = "Writes the results without the page and its charts.";

  @Parameters(arity = "1..*", paramLabel = "SCENARIO", description = "A scenario file.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "The results folder; with several scenarios, their parent. Default: reports/<name>.")
  @Nullable Path out;

  @Option(names = "--set", paramLabel = "PATH=VALUE", description = SET)
  List<String> assignments = new ArrayList<>();

  @CommandLine.Mixin ExecutorOptions executors = new ExecutorOptions();

  @Option(names = "--no-report", description = NO_REPORT)
  boolean noReport;

  @Option(
      names = "--dry-run",
      description = "Checks the inputs and lists the runs, but makes none and writes nothing.")
  boolean dryRun;

  @Option(
      names = "--resume",
      description =
          "Keeps the runs that the results folder already has, and makes only the rest. Refuses if an input has changed.")
  boolean resume;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description =
          "Makes only part I of N, from 1. 'xpusim report' merges the parts. Default --out: reports/<name>-shard-I-of-N.")
  @Nullable String part;

  @Override
  public Integer call() throws IOException {
    executors.check();
    Shard shard = part == null ? null : Shard.parse(part);
    // Every scenario is checked before any is run, so that a slip in the last costs no time.
    Map<Path, Study> studies = new LinkedHashMap<>();
    try {
      Extensions extensions = Extensions.load();
      for (Path file : files) {
        Scenario scenario = ScenarioReader.read(file, assignments, extensions);
        Path results = resultsFolder(scenario, shard);
        if (studies.keySet().stream()
            .anyMatch(taken -> taken.toString().equalsIgnoreCase(results.toString()))) {
          throw new InputException(
              new Location(file.toString(), 0),
              "an earlier scenario also writes to " + results + "; give this one another 'name'");
        }
        StagedFolder.check(results);
        studies.put(results, Study.prepare(scenario));
      }
      if (dryRun) {
        for (Map.Entry<Path, Study> study : studies.entrySet()) {
          RunList.print(out(), new Batch(study.getValue(), shard), study.getKey(), resume);
        }
        return Main.DONE;
      }
      int code = Main.DONE;
      try (Executor executor = executors.open()) {
        for (Map.Entry<Path, Study> study : studies.entrySet()) {
          code = Math.max(code, run(new Batch(study.getValue(), shard), study.getKey(), executor));
        }
      }
      return code;
    } finally {
      studies.values().forEach(Study::close);
    }
  }

  private Path resultsFolder(Scenario scenario, @Nullable Shard shard) {
    if (out != null && files.size() == 1) {
      return out;
    }
    String name = FolderNames.safe(scenario.name());
    if (out != null) {
      return out.resolve(name);
    }
    return REPORTS.resolve(
        shard == null ? name : name + "-shard-" + shard.index() + "-of-" + shard.count());
  }

  private int run(Batch batch, Path results, Executor executor) throws IOException {
    // The folder stays locked until its report is written.
    try (StagedFolder folder = batch.open(results, resume)) {
      int missing = batch.missingSimulations();
      if (resume) {
        err()
            .println(
                "Resuming: "
                    + (batch.simulations() - missing)
                    + " of "
                    + Plurals.count(batch.simulations(), "simulation")
                    + " already done.");
      }
      Ending ending;
      try (TerminalProgress progress = new TerminalProgress(missing)) {
        ending = batch.finish(folder, executor, progress);
      }
      int code = Endings.tell(this, ending, results, !noReport);
      if (files.size() > 1) {
        out().println();
      }
      return code;
    }
  }
}
