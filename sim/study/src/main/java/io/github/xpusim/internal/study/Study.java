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
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scenario whose inputs have all been read and checked, ready to run. */
public final class Study implements AutoCloseable {
  private static final int KEPT_VARIED = 64;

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
  private final List<Run> runs;
  private final Demands demands;
  private final Map<Object, Demand.Facts> facts = new ConcurrentHashMap<>();
  private final Map<Trial, Configuration> varied = new LinkedHashMap<>();
  private final List<List<Run>> twins = new ArrayList<>();
  private final ShapeCensus census = new ShapeCensus();
  private final PopularShapes popularShapes = new PopularShapes(census);

  private Study(Scenario scenario) {
    this.scenario = scenario;
    PackingRun.check(scenario);
    this.runs = Run.allOf(scenario);
    this.demands = new Demands(scenario);
    // Runs that share jobs stand together, so that few workloads are held at once.
    grouped(runs, Run::demandKey).forEach(sharing -> twins.addAll(grouped(sharing, Run::identity)));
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
    for (List<Run> sharing : grouped(firstSeedRuns(), Run::demandKey)) {
      try (Demands.Lease lease = demands.lease(sharing.get(0))) {
        Demand.Loaded jobs = lease.jobs();
        census.addAll(jobs.profile().shapes());
        sharing.forEach(run -> Setups.window(run.configuration().spec(), jobs));
        facts.put(sharing.get(0).configuration().workloadKey(), lease.facts());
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
    return twins.size();
  }

  /** Tries every job on each configuration's empty cluster. */
  public Review review() {
    Remarks remarks = inputRemarks();
    List<Forecast> forecasts = new ArrayList<>();
    for (List<Run> sharing : grouped(firstSeedRuns(), Run::demandKey)) {
      for (Run run : sharing) {
        try (Demands.Lease lease = demands.lease(run);
            JobStream jobs = lease.jobs().workload().open()) {
          Demand.Loaded loaded = lease.jobs();
          Preflight preflight =
              Preflight.of(Setups.of(run, loaded, popularShapes), loaded.profile(), jobs::next);
          forecasts.add(new Forecast(run.configuration(), loaded.profile(), preflight.hopeless()));
          remarks.addCautions(run, preflight.cautions());
        }
      }
    }
    return new Review(forecasts, remarks.all());
  }

  /** The configuration that a trial simulates; an override that cannot be used is bad input. */
  public Configuration configurationOf(Trial trial) {
    Configuration original = scenario.configurations().get(trial.configuration());
    if (trial.overrides().isEmpty()) {
      return original;
    }
    synchronized (varied) {
      if (varied.size() > KEPT_VARIED) {
        varied.remove(varied.keySet().iterator().next());
      }
      return varied.computeIfAbsent(
          new Trial(trial.configuration(), trial.overrides(), 0),
          unused -> scenario.variation().of(original, trial.overrides()));
    }
  }

  /**
   * The findings of each trial, in order, with no file written. Trials that must give the same are
   * simulated once. The jobs are made for the scenario's own cluster, whatever the overrides do to
   * the fleet.
   *
   * @throws RuntimeException for the first trial that failed, an {@code InputException} if it was
   *     the input's fault
   */
  public List<Findings> simulate(List<Trial> trials, Executor executor) throws IOException {
    Map<Object, Task> distinct = new LinkedHashMap<>();
    List<Task> asked = new ArrayList<>();
    for (Trial trial : trials) {
      Run run = runOf(trial);
      // This opens every file that the trial needs, so that an executor knows what to ship.
      factsOf(run);
      asked.add(
          distinct.computeIfAbsent(
              run.identity(), unused -> new Task(trial, Task.Product.FINDINGS)));
    }
    Map<Task, Outcome> outcomes = new ConcurrentHashMap<>();
    executor.execute(this, List.copyOf(distinct.values()), outcomes::put);
    return asked.stream().map(task -> requireNonNull(outcomes.get(task)).orThrow()).toList();
  }

  /**
   * Does a task on this thread. A fault of the run is its outcome; a fault of the disk is thrown.
   *
   * @param place the folder or the file to write, if the task has one
   */
  public Outcome perform(Task task, @Nullable Path place, Progress progress) throws IOException {
    Run run = runOf(task.trial());
    try (Demands.Lease lease = demands.lease(run)) {
      if (task.product() == Task.Product.STORED_JOBS) {
        StoredInputs.writeJobs(requireNonNull(place), lease.jobs().workload(), scenario.dialects());
        return Outcome.of(null);
      }
      Path folder = place == null ? null : Files.createDirectories(place);
      return Outcome.of(Task.simulate(run, lease.jobs(), popularShapes, folder, progress));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (RuntimeException
        | OutOfMemoryError
        | StackOverflowError
        | AssertionError
        | LinkageError e) {
      return Outcome.failed(e);
    }
  }

  private Run runOf(Trial trial) {
    return new Run("", trial.configuration(), configurationOf(trial), trial.seed());
  }

  /** Runs everything. Earlier results in the folder are replaced only if all goes well. */
  public Manifest run(Path destination, int threads, Progress progress) throws IOException {
    try (StagedFolder staged = new StagedFolder(destination)) {
      Path results = staged.path();
      Files.createDirectory(results.resolve(ResultFiles.INPUTS));
      Map<Task, Path> places = new LinkedHashMap<>();
      Map<Object, String> stored = new HashMap<>();
      for (List<Run> same : twins) {
        Run run = same.get(0);
        places.put(
            new Task(run.trial(), Task.Product.RUN_FOLDER),
            ResultFiles.ofRun(results, run.name(), ""));
        String file = "jobs-" + (stored.size() + 1) + ".jsonl.gz";
        if (run.configuration().spec().output().jobs()
            && stored.putIfAbsent(run.demandKey(), file) == null) {
          places.put(
              new Task(run.trial(), Task.Product.STORED_JOBS),
              results.resolve(ResultFiles.INPUTS).resolve(file));
        }
      }
      Map<Task, Outcome> outcomes = new ConcurrentHashMap<>();
      new Threads(threads)
          .execute(
              this,
              List.copyOf(places.keySet()),
              new Executor.Receiver() {
                @Override
                public @Nullable Path placeOf(Task task) {
                  return places.get(task);
                }

                @Override
                public Progress progress() {
                  return progress;
                }

                @Override
                public void accept(Task task, Outcome outcome) {
                  outcomes.put(task, outcome);
                }
              });
      Map<String, Findings> findings = new HashMap<>();
      for (List<Run> same : twins) {
        Task task = new Task(same.get(0).trial(), Task.Product.RUN_FOLDER);
        same.forEach(run -> findings.put(run.name(), requireNonNull(outcomes.get(task)).orThrow()));
        for (Run twin : same.subList(1, same.size())) {
          Path to = Files.createDirectory(ResultFiles.ofRun(results, twin.name(), ""));
          try (Stream<Path> files = Files.list(requireNonNull(places.get(task)))) {
            for (Path file : files.toList()) {
              Files.copy(file, to.resolve(file.getFileName()));
            }
          }
        }
      }
      List<StudyFiles.Row> rows =
          runs.stream()
              .map(
                  run ->
                      new StudyFiles.Row(
                          run,
                          factsOf(run).start(),
                          run.configuration().spec().output().jobs()
                              ? requireNonNull(stored.get(run.demandKey()))
                              : "",
                          requireNonNull(findings.get(run.name()))))
              .toList();
      Manifest manifest = new StudyFiles(scenario, results, rows).write(remarks(rows));
      staged.publish();
      return manifest;
    }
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
      remarks.add(run, factsOf(run).notes());
      remarks.add(run, IdleInputs.of(run.configuration(), factsOf(run), scenario.dialects()));
    }
    return remarks;
  }

  private List<Run> firstSeedRuns() {
    return runs.stream().filter(run -> run.seed() == scenario.seeds().get(0)).toList();
  }

  /** Those of the first seed with which its workload was made. */
  private Demand.Facts factsOf(Run run) {
    return facts.computeIfAbsent(
        run.configuration().workloadKey(),
        unused -> {
          try (Demands.Lease lease = demands.lease(run)) {
            return lease.facts();
          }
        });
  }

  private static Collection<List<Run>> grouped(List<Run> runs, Function<Run, Object> key) {
    return runs.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  @Override
  public void close() {
    demands.close();
  }
}
