package io.github.xpusim.internal.study.batch;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.formats.results.Folders;
import io.github.xpusim.internal.formats.results.Manifest;
import io.github.xpusim.internal.formats.results.ResultFiles;
import io.github.xpusim.internal.formats.results.StagedFolder;
import io.github.xpusim.internal.study.Executor;
import io.github.xpusim.internal.study.Outcome;
import io.github.xpusim.internal.study.Outliner;
import io.github.xpusim.internal.study.Progress;
import io.github.xpusim.internal.study.Study;
import io.github.xpusim.internal.study.Task;
import io.github.xpusim.internal.study.Threads;
import io.github.xpusim.spi.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A study's runs, or a shard of them, on their way to a results folder. */
public final class Batch {
  private final Study study;
  private final Outliner outliner;
  private final Charter charter;
  private @Nullable Journal journal;

  public Batch(Study study, @Nullable Shard shard) throws IOException {
    this.study = study;
    this.outliner = new Outliner(study);
    this.charter = new Charter(outliner.outline(), shard);
  }

  /** Runs a whole study afresh, on this machine. */
  public static Ending run(Study study, Path results, int threads, Progress progress)
      throws IOException {
    Batch batch = new Batch(study, null);
    try (StagedFolder folder = batch.open(results, false)) {
      return batch.finish(folder, new Threads(threads), progress);
    }
  }

  public Manifest draft() {
    return charter.outline().manifest();
  }

  /**
   * The simulations that it would make in this folder. Nothing is written.
   *
   * @return for each, the names of the runs that it stands for
   */
  public List<List<String>> toDo(Path results, boolean resume) throws IOException {
    List<Journal> earlier = resume ? earlierWork(results) : List.of();
    return simulationSteps().stream()
        .filter(step -> earlier.stream().noneMatch(work -> work.has(step)))
        .map(step -> charter.outline().steps().get(step).names())
        .toList();
  }

  /**
   * Locks the folder, and takes stock of it.
   *
   * @param resume whether to keep the runs that it has, which must be of the same inputs
   */
  public StagedFolder open(Path results, boolean resume) throws IOException {
    StagedFolder staged = StagedFolder.reopen(results);
    try {
      refuseAnotherShard(results);
      List<Journal> earlier = resume ? earlierWork(results) : List.of();
      boolean interrupted = resume && Files.exists(staged.path().resolve(ResultFiles.OUTLINE));
      if (!interrupted) {
        staged.clear();
      }
      Journal own = interrupted ? earlier.get(0) : new Journal(charter.outline(), staged.path());
      for (Journal work : earlier) {
        own.adopt(work);
      }
      own.save();
      outliner.storeClusters(staged.path());
      charter.write(staged.path());
      journal = own;
      return staged;
    } catch (IOException | RuntimeException e) {
      staged.close();
      throw e;
    }
  }

  /** An array of jobs that all have one --out would otherwise end with only its last shard. */
  private void refuseAnotherShard(Path results) {
    Shard own = charter.shard();
    if (own == null) {
      return;
    }
    Optional<Charter> held;
    try {
      held = Charter.read(results).filter(other -> charter.differenceFrom(other).isEmpty());
    } catch (InputException damaged) {
      return;
    }
    Shard other = held.map(Charter::shard).orElse(own);
    if (other.count() == own.count() && other.index() != own.index()) {
      throw new InputException(
          results + " holds shard " + other + " of this study; give each shard its own --out");
    }
  }

  /** What an interrupted process staged, then what the folder has published, where those apply. */
  private List<Journal> earlierWork(Path results) throws IOException {
    List<Journal> found = new ArrayList<>();
    for (Path folder : List.of(StagedFolder.stagingOf(results), results)) {
      Charter held = Charter.read(folder).orElse(null);
      if (held == null) {
        continue;
      }
      Optional<String> obstacle =
          Objects.equals(held.shard(), charter.shard())
              ? charter
                  .differenceFrom(held)
                  .map(why -> "the inputs have changed since it was started: " + why)
              : Optional.of("it holds " + held.part() + ", not " + charter.part());
      if (obstacle.isEmpty()) {
        Journal work = Journal.read(charter.outline(), folder);
        work.forgetFailures();
        found.add(work);
      } else if (found.isEmpty()) {
        throw new InputException(
            "cannot resume "
                + results
                + ": "
                + obstacle.get()
                + "; undo that, or leave out --resume to start again");
      }
    }
    return found;
  }

  public int simulations() {
    return simulationSteps().size();
  }

  /** Once the folder is open. */
  public int missingSimulations() {
    return (int)
        simulationSteps().stream().filter(step -> !requireNonNull(journal).has(step)).count();
  }

  private List<Integer> simulationSteps() {
    return charter.steps().stream()
        .filter(step -> charter.outline().steps().get(step).simulates())
        .toList();
  }

  /** Makes what the opened folder lacks, and publishes it. */
  public Ending finish(StagedFolder staged, Executor executor, Progress progress)
      throws IOException {
    Journal done = requireNonNull(journal);
    Map<Task, Integer> missing = new LinkedHashMap<>();
    for (int step : charter.steps()) {
      if (!done.has(step)) {
        Folders.delete(done.placeOf(step));
        missing.put(charter.outline().steps().get(step).task(), step);
      }
    }
    AtomicBoolean starved = new AtomicBoolean();
    executor.execute(
        study,
        List.copyOf(missing.keySet()),
        new Executor.Receiver() {
          @Override
          public void accept(Task task, Outcome outcome) throws IOException {
            starved.compareAndSet(false, outcome.error().equals(Outcome.OUT_OF_MEMORY));
            done.add(requireNonNull(missing.get(task)), outcome);
          }

          @Override
          public Path placeOf(Task task) {
            return done.placeOf(requireNonNull(missing.get(task)));
          }

          @Override
          public Progress progress() {
            return progress;
          }
        });
    if (starved.get() && staged.wouldReplaceResults()) {
      throw new Executor.Failure(
          Outcome.OUT_OF_MEMORY
              + ". The earlier results are untouched, and --resume keeps the runs that finished.");
    }
    return Ending.publish(charter, done, staged);
  }
}
