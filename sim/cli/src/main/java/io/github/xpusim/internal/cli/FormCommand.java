package io.github.xpusim.internal.cli;

import io.github.xpusim.internal.core.text.NoteBook;
import io.github.xpusim.internal.formats.results.CsvFiles;
import io.github.xpusim.internal.tools.form.FormTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "form",
    description =
        "Lists the legal combinations of an Open OnDemand form as CSV, with the bounds of each number.")
final class FormCommand extends Subcommand {
  @Parameters(paramLabel = "FILE", description = "A form.yml without Ruby, or an app's folder.")
  Path file = Path.of("");

  @Option(
      names = "--by",
      split = ",",
      paramLabel = "FIELD",
      description = "The fields to combine. Default: those that decide what others allow.")
  List<String> by = new ArrayList<>();

  @Override
  public Integer call() {
    NoteBook notes = new NoteBook();
    List<List<String>> rows = FormTable.of(file, by, notes);
    notes
        .texts(NoteBook.Kind.WARNING)
        .forEach(text -> err().println("warning: " + Messages.plain(text)));
    out()
        .print(CsvFiles.text(rows.stream().map(row -> row.stream().map(Messages::plain).toList())));
    return Main.DONE;
  }
}
