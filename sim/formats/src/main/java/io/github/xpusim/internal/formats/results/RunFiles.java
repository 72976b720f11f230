package io.github.xpusim.internal.formats.results;

import io.github.xpusim.internal.core.metrics.Figure;
import io.github.xpusim.internal.core.metrics.RunFigures;
import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.internal.formats.settings.Key;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the tables of one run, but for its jobs. */
public final class RunFiles {
  private static final List<Figure> OVER_TIME =
      List.of(Figure.ALLOCATION, Figure.UTILISATION, Figure.FRAGMENTATION, Figure.ELASTIC_NODES);

  private RunFiles() {}

  public static void write(Path folder, RunFigures run) throws IOException {
    CsvFiles.write(
        folder.resolve(ResultFiles.GROUPS),
        CsvFiles.withFigureNames(List.of("by", "group")),
        run.groups().stream()
            .map(
                group ->
                    CsvFiles.withFigures(
                        List.of(Key.word(group.by()), group.name()), group.figures())));
    CsvFiles.write(
        folder.resolve(ResultFiles.TIMELINE),
        Stream.concat(
                Stream.of("time_s", "nodes", "running", "waiting"),
                OVER_TIME.stream().map(Figure::column))
            .toList(),
        run.timeline().stream().map(RunFiles::step));
    List<Double> waits = run.waitPercentiles();
    CsvFiles.write(
        folder.resolve(ResultFiles.WAITS),
        List.of("percentile", "wait_s"),
        IntStream.range(0, waits.size())
            .mapToObj(
                percent -> List.of(Integer.toString(percent), Numbers.of(waits.get(percent)))));
    writeUnserved(folder, run.unserved());
  }

  static void writeUnserved(Path folder, List<RunFigures.Unserved> unserved) throws IOException {
    CsvFiles.write(
        folder.resolve(ResultFiles.UNSERVED),
        List.of("status", "reason", "jobs", "example"),
        unserved.stream()
            .map(
                row ->
                    List.of(
                        row.status().word(),
                        row.reason(),
                        Long.toString(row.jobs()),
                        row.example())));
  }

  private static List<String> step(RunFigures.Step step) {
    List<String> cells = new ArrayList<>();
    cells.add(Durations.seconds(step.timeMs()));
    cells.add(Numbers.of(step.figures().get(Figure.NODES)));
    cells.add(Numbers.of(step.running()));
    cells.add(Numbers.of(step.waiting()));
    OVER_TIME.forEach(figure -> cells.add(Numbers.of(step.figures().get(figure))));
    return cells;
  }
}
