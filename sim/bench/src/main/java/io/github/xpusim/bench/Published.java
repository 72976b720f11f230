package io.github.xpusim.bench;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The rows on other people's data, which is not in the repository. */
final class Published {
  /** The mean that the ATC'23 paper's simulator reaches under FGD. */
  private static final double PACKED = 0.9539;

  private Published() {}

  static List<Case> cases(Path reference, double scale) throws IOException {
    int seeds = Case.scaled(100, scale);
    List<Case> cases = new ArrayList<>();
    cases.add(
        new Case(
            "packing",
            "the ATC'23 packing experiment, `fgd`, " + seeds + " seeds at 0.1 s each",
            Target.seconds(seeds / 10.0),
            desk -> pack(desk, reference.resolve("openb"), seeds)));
    Path logs = reference.resolve("batch");
    try (Stream<NamedCsvRecord> runs = Desk.rows(logs.resolve("summary.csv"))) {
      runs.forEach(run -> cases.add(swf(logs, run)));
    }
    return cases;
  }

  private static Cost pack(Desk desk, Path lists, int seeds) throws IOException {
    String scenario =
        """
        seeds: %s
        cluster: {inventory: %s}
        workload: {trace: %s, fill: 130%%}
        policies: {fgd: {allocator: fgd}}
        """
            .formatted(
                seeds,
                Desk.quoted(lists.resolve("openb_node_list_gpu_node.csv")),
                Desk.quoted(lists.resolve("openb_pod_list_default.csv")));
    Cost cost = desk.run(scenario, 1, "");
    Failure.unlessEqual(
        "runs that allocate within a point of the published share",
        (long) seeds,
        desk.summary().stream()
            .filter(run -> Math.abs(Double.parseDouble(run.getField("allocation")) - PACKED) < 0.01)
            .count());
    return cost;
  }

  /** The limit is the reference simulator's time, but no less than 2 s: Java has to start. */
  private static Case swf(Path logs, NamedCsvRecord run) {
    String log = run.getField("log");
    String queue = run.getField("policy").replace("fcfs", "fifo");
    String theirs = run.getField("reference_cpu_s");
    String scenario =
        "workload: {trace: %s}\npolicies: {p: {queue: %s}}\n"
            .formatted(Desk.quoted(logs.resolve(log + ".swf.gz")), queue);
    return new Case(
        "swf-" + log.substring(0, log.indexOf('-')).toLowerCase(Locale.ROOT) + "-" + queue,
        "%s under `%s`; pyss took %s s".formatted(log, queue, theirs),
        Target.seconds(Math.max(2, Double.parseDouble(theirs))),
        desk -> {
          Cost cost = desk.run(scenario, 1, "");
          desk.expectCompleted(Long.parseLong(run.getField("jobs")));
          Failure.unlessEqual(
              "the longest wait",
              Double.valueOf(run.getField("max_wait_s")),
              Double.valueOf(desk.summary().get(0).getField("wait_max_s")));
          return cost;
        });
  }
}
