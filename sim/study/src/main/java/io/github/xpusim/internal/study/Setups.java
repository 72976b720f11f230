package io.github.xpusim.internal.study;

import io.github.xpusim.internal.core.engine.RunSetup;
import io.github.xpusim.internal.core.fragmentation.PopularShapes;
import io.github.xpusim.internal.core.metrics.Window;
import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.internal.formats.scenario.Configuration;
import io.github.xpusim.internal.formats.scenario.ScenarioSpec;
import io.github.xpusim.internal.formats.trace.JobStream;
import io.github.xpusim.internal.formats.trace.Moment;
import io.github.xpusim.internal.formats.workload.Workload;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Tree;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settles what a run depends on, now that its jobs are known. */
final class Setups {
  private static final long DEFAULT_PATIENCE = 10 * Durations.YEAR;

  private Setups() {}

  static RunSetup of(Run run, Demand.Loaded jobs, PopularShapes popularShapes) {
    Configuration configuration = run.configuration();
    ScenarioSpec spec = configuration.spec();
    Duration limit = spec.limits().simulatedTime();
    return new RunSetup(
        configuration.nodes(),
        configuration.chosen().allocator().forRun(() -> requests(jobs.workload()), run.seed()),
        configuration.chosen().queue(),
        spec.engine(),
        configuration.ties(),
        run.seed(),
        spec.contention(),
        spec.onMemoryExhausted(),
        window(spec, jobs),
        limit != null ? limit.toMillis() : jobs.profile().lastSubmitMs() + DEFAULT_PATIENCE,
        popularShapes);
  }

  private static Stream<Request> requests(Workload workload) {
    JobStream jobs = workload.open();
    return Stream.iterate(jobs.next(), Objects::nonNull, job -> jobs.next())
        .map(Job::request)
        .onClose(jobs::close);
  }

  static Window window(ScenarioSpec spec, Demand.Loaded jobs) {
    Window standard = jobs.profile().defaultWindow();
    ScenarioSpec.Measure measure = spec.measure();
    long from = time(measure.from(), standard.fromMs(), spec, jobs);
    long to = time(measure.to(), standard.toMs(), spec, jobs);
    if (from >= to && (measure.from() != null || measure.to() != null)) {
      throw measure
          .source()
          .error(
              "the window from "
                  + Durations.describe((double) from)
                  + " to "
                  + Durations.describe((double) to)
                  + " is empty; the jobs arrive from "
                  + Durations.describe((double) jobs.profile().firstSubmitMs())
                  + " to "
                  + Durations.describe((double) jobs.profile().lastSubmitMs())
                  + ", so give 'from' and a later 'to'");
    }
    return new Window(from, to);
  }

  private static long time(
      @Nullable Tree given, long otherwise, ScenarioSpec spec, Demand.Loaded jobs) {
    if (given == null) {
      return otherwise;
    }
    Moment moment = given.parse(text -> Moment.parse(text, spec.zone()));
    return moment.millis() - (moment.dated() ? jobs.workload().start().toEpochMilli() : 0);
  }
}
