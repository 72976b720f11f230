package io.github.xpusim.internal.study;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.metrics.Figures;
import io.github.xpusim.internal.core.metrics.Window;
import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.internal.formats.results.CsvFiles;
import io.github.xpusim.internal.formats.results.FleetRows;
import io.github.xpusim.internal.formats.results.Manifest;
import io.github.xpusim.internal.formats.results.ResultFiles;
import io.github.xpusim.internal.formats.results.StoredCluster;
import io.github.xpusim.internal.formats.results.StoredInputs;
import io.github.xpusim.internal.formats.scenario.Configuration;
import io.github.xpusim.internal.formats.scenario.Scenario;
import io.github.xpusim.internal.formats.settings.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Writes the files that cover a whole study. */
final class StudyFiles {

  /** A run with what it found. */
  record Row(Run run, Instant start, String jobsFile, Findings findings) {}

  private final Scenario scenario;
  private final Path results;
  private final List<Row> rows;

  /** Takes the rows by configuration, then by seed. */
  StudyFiles(Scenario scenario, Path results, List<Row> rows) {
    this.scenario = scenario;
    this.results = results;
    this.rows = rows;
  }

  Manifest write(List<Manifest.Remark> remarks) throws IOException {
    CsvFiles.write(
        results.resolve(ResultFiles.SUMMARY),
        CsvFiles.withFigureNames(joined(List.of("run", "policy", "seed"), scenario.swept())),
        rows.stream().map(StudyFiles::summaryRow));
    CsvFiles.write(
        results.resolve(ResultFiles.COMPARISON),
        joined(scenario.swept(), Comparison.COLUMNS),
        comparisons().stream());
    List<Manifest.InputFile> inputs = new ArrayList<>();
    for (Path file : scenario.files().opened()) {
      inputs.add(StoredInputs.checksum(file));
    }
    Manifest manifest =
        new Manifest(
            Manifest.FORMAT_VERSION,
            Version.get(),
            scenario.name(),
            scenario.description(),
            scenario.policies(),
            scenario.swept(),
            requireNonNull(Trees.plain(scenario.resolved())),
            inputs,
            remarks,
            storeConfigurations(),
            rows.stream().map(StudyFiles::entry).toList());
    manifest.write(results);
    return manifest;
  }

  private static List<String> summaryRow(Row row) {
    Configuration configuration = row.run.configuration();
    List<String> names =
        List.of(row.run.name(), configuration.policy(), Long.toString(row.run.seed()));
    return CsvFiles.withFigures(
        joined(names, configuration.point().values()), row.findings.summary());
  }

  private List<List<String>> comparisons() {
    List<List<String>> lines = new ArrayList<>();
    for (int index = 0; index < scenario.configurations().size(); index++) {
      int baseline = index - index % scenario.policies().size();
      if (index != baseline) {
        Configuration configuration = scenario.configurations().get(index);
        List<String> names =
            joined(configuration.point().values(), List.of(configuration.policy()));
        new Comparison(
                figuresOf(baseline), figuresOf(index), PackingRun.fillOf(configuration).isPresent())
            .rows()
            .forEach(cells -> lines.add(joined(names, cells)));
      }
    }
    return lines;
  }

  private List<Figures> figuresOf(int configuration) {
    int seeds = scenario.seeds().size();
    return rows.subList(configuration * seeds, (configuration + 1) * seeds).stream()
        .map(row -> row.findings.summary())
        .toList();
  }

  private List<Manifest.Configuration> storeConfigurations() throws IOException {
    Map<Object, String> clusters = new HashMap<>();
    List<Manifest.Configuration> stored = new ArrayList<>();
    for (int first = 0; first < rows.size(); first += scenario.seeds().size()) {
      Configuration configuration = rows.get(first).run.configuration();
      Set<String> gone = rows.get(first).findings.podsInWorkload();
      Object key = List.of(configuration.clusterKey(), gone);
      String cluster = clusters.get(key);
      if (cluster == null) {
        cluster = "cluster-" + (clusters.size() + 1) + ".jsonl.gz";
        clusters.put(key, cluster);
        new StoredCluster(
                configuration.nodes(), Setups.without(gone, configuration.runningPods().pods()))
            .write(results.resolve(ResultFiles.INPUTS).resolve(cluster));
      }
      stored.add(
          new Manifest.Configuration(
              configuration.policy(),
              configuration.point(),
              configuration.typeOf("allocator"),
              configuration.typeOf("queue"),
              configuration.settings(),
              configuration.origins(),
              cluster,
              FleetRows.of(configuration.nodes())));
    }
    return stored;
  }

  private static Manifest.RunEntry entry(Row row) {
    Window window = row.findings.window();
    return new Manifest.RunEntry(
        row.run.name(),
        row.run.index(),
        row.run.seed(),
        row.start.toString(),
        (double) window.fromMs() / Durations.SECOND,
        (double) window.toMs() / Durations.SECOND,
        row.jobsFile);
  }

  private static List<String> joined(Collection<String> first, Collection<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
