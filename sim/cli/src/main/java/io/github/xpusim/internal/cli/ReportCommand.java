package io.github.xpusim.internal.cli;

import io.github.xpusim.internal.formats.results.FolderNames;
import io.github.xpusim.internal.formats.results.Manifest;
import io.github.xpusim.internal.formats.results.StagedFolder;
import io.github.xpusim.internal.study.batch.Merge;
import io.github.xpusim.spi.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description =
        "Builds the report of a results folder again, or merges a study's shards into one folder with its report.")
final class ReportCommand extends Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "DIR",
      description = "A results folder, or the folder of each shard.")
  List<Path> folders = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "Where the results and the report go. Default: the results folder itself; for shards, reports/<name>.")
  @Nullable Path out;

  @Option(
      names = "--no-report",
      description = "Writes the results without the page and its charts.")
  boolean noReport;

  @Override
  public Integer call() throws IOException {
    return folders.size() == 1 && Merge.isWhole(folders.get(0)) ? rebuild(folders.get(0)) : merge();
  }

  private int rebuild(Path source) throws IOException {
    Manifest manifest = Manifest.read(source);
    Path results = out == null ? source : out;
    boolean inPlace = isSame(results, source);
    try (StagedFolder staged = inPlace ? StagedFolder.reopen(results) : new StagedFolder(results)) {
      if (!inPlace) {
        staged.copy(source);
        staged.publish();
      }
      Endings.show(this, manifest, results, !noReport);
      return Main.DONE;
    }
  }

  private int merge() throws IOException {
    Merge merge = new Merge(folders);
    Path results = out != null ? out : RunCommand.REPORTS.resolve(FolderNames.safe(merge.name()));
    for (Path shard : folders) {
      if (isSame(results, shard)) {
        throw new InputException(results + " is one of the shards; give --out a new folder");
      }
    }
    try (StagedFolder staged = new StagedFolder(results)) {
      return Endings.tell(this, merge.into(staged), results, !noReport);
    }
  }

  private static boolean isSame(Path results, Path source) throws IOException {
    return Files.exists(results) && Files.isSameFile(results, source);
  }
}
