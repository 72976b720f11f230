package io.github.xpusim.internal.formats.results;

import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.PackingFigures;
import io.github.xpusim.model.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Writes the tables of one run of the packing experiment. */
public final class PackingFiles {
  private PackingFiles() {}

  public static void write(Path folder, PackingFigures figures) throws IOException {
    CsvFiles.write(
        folder.resolve(ResultFiles.FILL),
        List.of(
            "arrived_pct",
            "allocated_pct",
            "fragmented_pct",
            "fragmented_of_idle_pct",
            "booked_pct"),
        figures.curve().stream()
            .map(
                point ->
                    List.of(
                        Integer.toString(point.arrived()),
                        CsvNumbers.of(point.allocated()),
                        CsvNumbers.of(point.fragmented()),
                        CsvNumbers.of(point.fragmentedOfIdle()),
                        CsvNumbers.of(point.booked()))));
    RunFiles.writeUnserved(folder, figures.unserved());
  }

  /** Places each job in turn, and writes where it went. */
  public static void writeJobs(Path folder, List<Job> arrivals, Function<Job, JobOutcome> place)
      throws IOException {
    try (RowsByArrival rows =
        new RowsByArrival(
            folder.resolve(ResultFiles.FILL_JOBS),
            List.of("id", "status", "node", "devices", "reason"))) {
      arrivals.forEach(job -> writeJob(rows, place.apply(job)));
      rows.finish();
    }
  }

  private static void writeJob(RowsByArrival rows, JobOutcome outcome) {
    JobOutcome.Stay stay = outcome.stay();
    rows.text(outcome.job().id());
    rows.text(outcome.status().word());
    rows.node(stay);
    rows.cards(stay == null ? List.of() : stay.shares());
    rows.text(outcome.reason());
    rows.endRow();
    rows.keep(outcome.sequence());
  }
}
