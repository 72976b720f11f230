package io.github.xpusim.internal.cli;

import io.github.xpusim.internal.formats.results.FolderNames;
import io.github.xpusim.internal.formats.results.Manifest;
import io.github.xpusim.internal.formats.results.StagedFolder;
import io.github.xpusim.internal.formats.scenario.Scenario;
import io.github.xpusim.internal.formats.scenario.ScenarioReader;
import io.github.xpusim.internal.formats.settings.Extensions;
import io.github.xpusim.internal.report.Report;
import io.github.xpusim.internal.report.TerminalTable;
import io.github.xpusim.internal.study.Study;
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
final class RunCommand extends Subcommand {
  @Parameters(arity = "1..*", paramLabel = "SCENARIO", description = "A scenario file.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "The results folder; with several scenarios, their parent. Default: reports/<name>.")
  @Nullable Path out;

  @Option(
      names = "--set",
      paramLabel = "PATH=VALUE",
      description = "Changes a value of the scenario, or of a file that it names.")
  List<String> assignments = new ArrayList<>();

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "How many runs go at once. Default: one for each core.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--no-report",
      description = "Writes the results without the page and its charts.")
  boolean noReport;

  @Override
  public Integer call() throws IOException {
    if (threads < 1) {
      throw new CommandLine.ParameterException(command(), "--threads must be 1 or more");
    }
    // Every scenario is checked before any is run, so that a slip in the last costs no time.
    Map<Path, Study> studies = new LinkedHashMap<>();
    try {
      Extensions extensions = Extensions.load();
      for (Path file : files) {
        Scenario scenario = ScenarioReader.read(file, assignments, extensions);
        Path results = resultsFolder(scenario);
        if (studies.keySet().stream()
            .anyMatch(taken -> taken.toString().equalsIgnoreCase(results.toString()))) {
          throw new InputException(
              new Location(file.toString(), 0),
              "an earlier scenario also writes to " + results + "; give this one another 'name'");
        }
        StagedFolder.check(results);
        studies.put(results, Study.prepare(scenario));
      }
      for (Map.Entry<Path, Study> study : studies.entrySet()) {
        run(study.getValue(), study.getKey());
      }
      return Main.DONE;
    } finally {
      studies.values().forEach(Study::close);
    }
  }

  private Path resultsFolder(Scenario scenario) {
    if (out != null && files.size() == 1) {
      return out;
    }
    return (out != null ? out : Path.of("reports")).resolve(FolderNames.safe(scenario.name()));
  }

  private void run(Study study, Path results) throws IOException {
    Manifest manifest;
    try (TerminalProgress progress = new TerminalProgress(study)) {
      manifest = study.run(results, threads, progress);
    }
    manifest.notes().stream()
        .filter(Messages::isWarning)
        .map(Messages::line)
        .forEach(err()::println);
    out().println(TerminalTable.of(results));
    out().println(noReport ? "Results: " + results : "Report: " + Report.write(results));
    if (files.size() > 1) {
      out().println();
    }
  }
}
