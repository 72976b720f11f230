package io.github.xpusim.internal.study;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.engine.Preflight;
import io.github.xpusim.internal.core.engine.WorkloadProfile;
import io.github.xpusim.internal.core.fragmentation.PopularShapes;
import io.github.xpusim.internal.core.fragmentation.ShapeCensus;
import io.github.xpusim.internal.core.metrics.Figure;
import io.github.xpusim.internal.core.metrics.RunFigures;
import io.github.xpusim.internal.core.text.NoteBook;
import io.github.xpusim.internal.formats.results.Manifest;
import io.github.xpusim.internal.formats.results.ResultFiles;
import io.github.xpusim.internal.formats.results.StagedFolder;
import io.github.xpusim.internal.formats.results.StoredInputs;
import io.github.xpusim.internal.formats.scenario.Configuration;
import io.github.xpusim.internal.formats.scenario.Scenario;
import io.github.xpusim.internal.formats.trace.JobStream;
import io.github.xpusim.internal.formats.workload.Workloads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A scenario whose inputs have all been read and checked, ready to run. */
public final class Study implements AutoCloseable {
  /** Workloads kept from the checking for the runs; a longer sweep makes the rest again. */
  private static final int KEPT_LOADED = 4;

  /**
   * What can be said of one configuration without simulating it, for the first seed.
   *
   * @param hopeless the jobs that could never run, by reason
   */
  public record Forecast(
      Configuration configuration, WorkloadProfile profile, List<RunFigures.Unserved> hopeless) {}

  /** Each configuration's forecast, and the notes that do not need a run. */
  public record Review(List<Forecast> forecasts, List<Manifest.Remark> remarks) {}

  private final Scenario scenario;
  private final Workloads workloads = new Workloads();
  private final List<Run> runs;
  private final Map<Object, Demand> demands = new LinkedHashMap<>();
  private final List<Task> tasks = new ArrayList<>();
  private final ShapeCensus census = new ShapeCensus();
  private final PopularShapes popularShapes = new PopularShapes(census);

  private Study(Scenario scenario) {
    this.scenario = scenario;
    PackingRun.check(scenario);
    this.runs = Run.allOf(scenario);
    // Tasks that share jobs stand together, so that few workloads are held at once.
    for (List<Run> sharing : grouped(runs, Run::demandKey)) {
      Run first = sharing.get(0);
      Configuration configuration = first.configuration();
      Demand demand =
          new Demand(
              "jobs-" + (demands.size() + 1) + ".jsonl.gz",
              () ->
                  workloads.build(
                      configuration.spec().workload(),
                      scenario.contextOf(configuration),
                      first.seed()));
      demands.put(first.demandKey(), demand);
      grouped(sharing, Run::identity).forEach(twins -> tasks.add(new Task(twins, demand)));
    }
  }

  /**
   * Reads every workload with the first seed. Their jobs together fix the shapes against which
   * every run measures fragmentation.
   */
  public static Study prepare(Scenario scenario) {
    Study study = new Study(scenario);
    try {
      study.takeCensus();
      return study;
    } catch (RuntimeException e) {
      study.close();
      throw e;
    }
  }

  private void takeCensus() {
    int loaded = 0;
    for (List<Run> sharing : grouped(firstSeedRuns(), Run::demandKey)) {
      Demand demand = demandOf(sharing.get(0));
      census.addAll(demand.load().profile().shapes());
      sharing.forEach(run -> Setups.window(run.configuration().spec(), demand.load()));
      if (++loaded > KEPT_LOADED) {
        demand.unload();
      }
    }
  }

  public Scenario scenario() {
    return scenario;
  }

  public int runs() {
    return runs.size();
  }

  /** The runs that differ. */
  public int simulations() {
    return tasks.size();
  }

  /** Tries every job on each configuration's empty cluster. */
  public Review review() {
    Remarks remarks = inputRemarks();
    List<Forecast> forecasts = new ArrayList<>();
    for (List<Run> sharing : grouped(firstSeedRuns(), Run::demandKey)) {
      Demand.Loaded loaded = demandOf(sharing.get(0)).load();
      for (Run run : sharing) {
        try (JobStream jobs = loaded.workload().open()) {
          Preflight preflight =
              Preflight.of(Setups.of(run, loaded, popularShapes), loaded.profile(), jobs::next);
          forecasts.add(new Forecast(run.configuration(), loaded.profile(), preflight.hopeless()));
          remarks.addCautions(run, preflight.cautions());
        }
      }
      demandOf(sharing.get(0)).unload();
    }
    return new Review(forecasts, remarks.all());
  }

  /** Runs everything. Earlier results in the folder are replaced only if all goes well. */
  public Manifest run(Path destination, int threads, Progress progress) throws IOException {
    try (StagedFolder staged = new StagedFolder(destination)) {
      Path results = staged.path();
      Files.createDirectory(results.resolve(ResultFiles.INPUTS));
      Map<String, Findings> findings = new ConcurrentHashMap<>();
      Threads.runAll(work(results, progress, findings), threads);
      List<StudyFiles.Row> rows =
          runs.stream()
              .map(
                  run ->
                      new StudyFiles.Row(
                          run, demandOf(run), requireNonNull(findings.get(run.name()))))
              .toList();
      Manifest manifest = new StudyFiles(scenario, results, rows).write(remarks(rows));
      staged.publish();
      return manifest;
    }
  }

  private List<Threads.Work> work(Path results, Progress progress, Map<String, Findings> findings) {
    List<Threads.Work> work = new ArrayList<>();
    Set<Demand> stored = new HashSet<>();
    for (Task task : tasks) {
      Demand demand = task.demand();
      work.add(
          using(
              demand,
              () -> {
                Findings found = task.execute(popularShapes, results, progress);
                task.runs().forEach(run -> findings.put(run.name(), found));
              }));
      if (task.runs().get(0).configuration().spec().output().jobs() && stored.add(demand)) {
        Path file = results.resolve(ResultFiles.INPUTS).resolve(demand.fileName());
        work.add(
            using(
                demand,
                () -> StoredInputs.writeJobs(file, demand.load().workload(), scenario.dialects())));
      }
    }
    return work;
  }

  private static Threads.Work using(Demand demand, Threads.Work work) {
    demand.expectUser();
    return () -> {
      work.run();
      demand.done();
    };
  }

  private List<Manifest.Remark> remarks(List<StudyFiles.Row> rows) {
    Remarks remarks = inputRemarks();
    boolean idle =
        rows.stream()
            .map(row -> row.findings().summary())
            .allMatch(
                summary ->
                    summary.get(Figure.WAIT_MAX_S) == 0
                        && summary.get(Figure.DROPPED) + summary.get(Figure.UNFINISHED) == 0);
    NoteBook.Note nothingWaits =
        new NoteBook.Note(
            NoteBook.Kind.WARNING,
            "No job ever waits, so policies cannot differ in their waits. To tell them apart, use fewer nodes or raise workload.load.");
    List<NoteBook.Note> idleAxes = IdleInputs.axes(scenario.swept(), rows);
    for (StudyFiles.Row row : rows) {
      remarks.add(row.run(), row.findings().notes());
      remarks.addCautions(row.run(), row.findings().cautions());
      remarks.add(row.run(), idleAxes);
      remarks.add(row.run(), idle ? List.of(nothingWaits) : List.of());
    }
    return remarks.all();
  }

  /** Other seeds would repeat these notes with other counts. */
  private Remarks inputRemarks() {
    Remarks remarks = new Remarks(scenario);
    for (Run run : firstSeedRuns()) {
      remarks.add(run, run.configuration().notes());
      remarks.add(run, demandOf(run).facts().notes());
      remarks.add(
          run, IdleInputs.of(run.configuration(), demandOf(run).facts(), scenario.dialects()));
    }
    return remarks;
  }

  private List<Run> firstSeedRuns() {
    return runs.stream().filter(run -> run.seed() == scenario.seeds().get(0)).toList();
  }

  private Demand demandOf(Run run) {
    return requireNonNull(demands.get(run.demandKey()));
  }

  private static Collection<List<Run>> grouped(List<Run> runs, Function<Run, Object> key) {
    return runs.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  @Override
  public void close() {
    demands.values().forEach(Demand::unload);
    workloads.close();
  }
}
