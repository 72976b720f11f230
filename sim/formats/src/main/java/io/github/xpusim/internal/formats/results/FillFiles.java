package io.github.xpusim.internal.formats.results;

import io.github.xpusim.internal.core.metrics.FillFigures;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Writes the tables of one run of the packing experiment. */
public final class FillFiles {
  private FillFiles() {}

  public static void write(Path folder, FillFigures figures) throws IOException {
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
                        Numbers.of(point.allocated()),
                        Numbers.of(point.fragmented()),
                        Numbers.of(point.fragmentedOfIdle()),
                        Numbers.of(point.booked()))));
    RunFiles.writeUnserved(folder, figures.unserved());
  }

  /** Writes where each job went, in order of arrival. */
  public static void writeJobs(Path folder, List<JobOutcome> outcomes) throws IOException {
    try (RowsByArrival rows =
        new RowsByArrival(List.of("id", "status", "node", "devices", "reason"))) {
      for (JobOutcome outcome : outcomes) {
        JobOutcome.Stay stay = outcome.stay();
        rows.text(outcome.job().id());
        rows.text(outcome.status().word());
        rows.text(stay == null ? "" : stay.node().name());
        rows.cards(stay == null ? List.of() : stay.shares());
        rows.text(outcome.reason());
        rows.endRow();
        rows.keep(outcome.sequence());
      }
      rows.write(folder.resolve(ResultFiles.FILL_JOBS));
    }
  }
}
