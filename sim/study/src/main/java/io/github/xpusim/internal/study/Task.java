package io.github.xpusim.internal.study;

import io.github.xpusim.internal.core.engine.RunResult;
import io.github.xpusim.internal.core.engine.RunSetup;
import io.github.xpusim.internal.core.engine.Simulation;
import io.github.xpusim.internal.core.fragmentation.PopularShapes;
import io.github.xpusim.internal.core.metrics.Backtest;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.formats.results.BacktestFiles;
import io.github.xpusim.internal.formats.results.JobsFile;
import io.github.xpusim.internal.formats.results.ResultFiles;
import io.github.xpusim.internal.formats.results.RunFiles;
import io.github.xpusim.internal.formats.trace.JobStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One simulation, and the runs that it stands for because they are identical. */
record Task(List<Run> runs, Demand demand) {

  /** Simulates, and writes each run's folder. */
  Findings execute(PopularShapes popularShapes, Path results, Progress progress)
      throws IOException {
    Run run = runs.get(0);
    Path folder = folder(results, run);
    Demand.Loaded loaded = demand.load();
    Findings findings;
    if (loaded.workload().isTimed()) {
      findings = replay(run, loaded, popularShapes, folder, progress);
    } else {
      findings = PackingRun.execute(run, loaded.workload(), folder);
      progress.advance(Progress.STEPS);
    }
    for (Run twin : runs.subList(1, runs.size())) {
      copy(folder, folder(results, twin));
    }
    return findings;
  }

  private static Findings replay(
      Run run, Demand.Loaded loaded, PopularShapes popularShapes, Path folder, Progress progress)
      throws IOException {
    RunSetup setup = Setups.of(run, loaded, popularShapes);
    boolean keepsJobs = run.configuration().spec().output().jobs();
    RunResult result;
    try (JobStream jobs = loaded.workload().open();
        JobsFile jobsFile = new JobsFile()) {
      Counter counter = new Counter(loaded.profile().jobs(), progress);
      Backtest backtest = new Backtest(setup.window());
      int residents = setup.site().residents().size();
      Consumer<JobOutcome> sink =
          counter.andThen(
              outcome -> {
                if (outcome.sequence() >= residents) {
                  backtest.accept(outcome);
                }
              });
      result =
          Simulation.run(
              setup, loaded.profile(), jobs::next, keepsJobs ? sink.andThen(jobsFile) : sink);
      if (keepsJobs) {
        jobsFile.write(folder.resolve(ResultFiles.JOBS));
      }
      RunFiles.write(folder, result.figures());
      BacktestFiles.write(folder, backtest);
      progress.advance(Progress.STEPS - counter.steps);
    }
    return Findings.of(run.configuration(), result, setup);
  }

  private static Path folder(Path results, Run run) throws IOException {
    return Files.createDirectories(results.resolve(ResultFiles.RUNS).resolve(run.name()));
  }

  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.list(from)) {
      for (Path file : files.toList()) {
        Files.copy(file, to.resolve(from.relativize(file)));
      }
    }
  }

  /** Turns the jobs that have ended into steps of progress, keeping the last for the files. */
  private static final class Counter implements Consumer<JobOutcome> {
    private final long jobs;
    private final Progress progress;
    private long ended;
    private int steps;

    Counter(long jobs, Progress progress) {
      this.jobs = jobs;
      this.progress = progress;
    }

    @Override
    public void accept(JobOutcome outcome) {
      // Pods that were running at the start end too, beyond the workload's jobs.
      int due = (int) (Math.min(++ended, jobs) * (Progress.STEPS - 1) / jobs);
      if (due > steps) {
        progress.advance(due - steps);
        steps = due;
      }
    }
  }
}
