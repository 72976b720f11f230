package io.github.xpusim.internal.cli;

import io.github.xpusim.internal.core.text.NoteBook;
import io.github.xpusim.internal.policies.azure.formula.Evaluation;
import io.github.xpusim.internal.policies.azure.formula.FormulaError;
import io.github.xpusim.internal.tools.formula.FormulaFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "formula",
    description = "Checks an Azure Batch autoscale formula, and evaluates it on a given state.")
final class FormulaCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "FILE", description = "A formula, or a Shipyard pool.yaml.")
  Path file = Path.of("");

  @Option(
      names = "--state",
      paramLabel = "FILE",
      description =
          "YAML or JSON with time, variables and samples. Default: a pool that has been empty for a day.")
  @Nullable Path state;

  @Option(
      names = "--time",
      paramLabel = "TIME",
      description = "The instant of the evaluation. Default: 2026-01-05T00:00:00Z, a Monday.")
  @Nullable String time;

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description =
          "A service variable: a steady value, as in PendingTasks=12, or its samples, as in 'PendingTasks=[4, 9, null]'.")
  Map<String, String> values = new LinkedHashMap<>();

  @Option(names = "--parameter", paramLabel = "NAME=TEXT", description = "Fills in {{NAME}}.")
  Map<String, String> parameters = new LinkedHashMap<>();

  @Option(
      names = "--show",
      description = "First prints the formula: filled in, or as it stands for a Shipyard scenario.")
  boolean show;

  @Override
  public Integer call() {
    NoteBook notes = new NoteBook();
    FormulaFile formula = FormulaFile.read(file, parameters, notes);
    Evaluation result = formula.evaluate(state, time, values);
    notes
        .texts(NoteBook.Kind.WARNING)
        .forEach(text -> err().println("warning: " + Messages.plain(text)));
    if (show) {
      formula
          .text()
          .lines()
          .forEach(line -> out().println(Messages.plain(line.replace('\t', ' '))));
    }
    out().println(Messages.plain(result.results()));
    FormulaError error = result.error();
    if (error == null) {
      return Main.DONE;
    }
    err()
        .println(
            "error: the evaluation fails ("
                + error.kind().word()
                + "), so the pool stays as it is: "
                + Messages.plain(file + ": " + error.getMessage()));
    return Main.NO;
  }
}
