package io.github.xpusim.bench.loops;

import io.github.xpusim.bench.RequestMix;
import io.github.xpusim.bench.StudyBenchmarks;
import io.github.xpusim.bench.SyntheticTrace;
import io.github.xpusim.internal.core.fragmentation.Fragmentation;
import io.github.xpusim.internal.core.fragmentation.PopularRequests;
import io.github.xpusim.internal.core.fragmentation.RequestCensus;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.service.Services;
import io.github.xpusim.internal.formats.results.JobsFile;
import io.github.xpusim.internal.formats.results.folder.Folders;
import io.github.xpusim.internal.formats.scenario.Configuration;
import io.github.xpusim.internal.formats.scenario.Scenario;
import io.github.xpusim.internal.formats.scenario.ScenarioReader;
import io.github.xpusim.internal.formats.settings.Extensions;
import io.github.xpusim.internal.formats.workload.Workload;
import io.github.xpusim.internal.formats.workload.Workloads;
import io.github.xpusim.internal.policies.azure.formula.Formula;
import io.github.xpusim.internal.policies.azure.formula.FormulaResult;
import io.github.xpusim.internal.policies.azure.formula.PoolState;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Node;
import io.github.xpusim.spi.Allocator;
import io.github.xpusim.spi.Outcome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The inner loops, on 1,200 nodes under HAMi 2.5 and jobs that all differ. Each call takes the next
 * job and node, so that the processor cannot learn one answer. JMH extends this class.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(value = 1, jvmArgsAppend = "-XX:+UseSerialGC")
public class Loops {
  static final int JOBS = 20_000;

  private final Formula formula = Formula.parse(StudyBenchmarks.FORMULA);
  private final PoolState pool = new BusyPool();
  private final Path folder;
  private final Scenario scenario;
  private final FilledFleet<?> fleet;
  private final Fragmentation measure;
  private int turn;

  public Loops() {
    try {
      folder = Files.createTempDirectory("xpusim-loops");
      SyntheticTrace trace = new SyntheticTrace(RequestMix.DISTINCT, JOBS, 1200, 0.7);
      String text = trace.scenario(trace.writeInto(folder), "hami-2.5", "kubernetes");
      Path file = Files.writeString(folder.resolve("scenario.yaml"), text);
      scenario = ScenarioReader.read(file, List.of(), Extensions.load());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    List<Job> jobs = read(scenario);
    List<Node> nodes = scenario.ownCluster();
    Allocator hami = scenario.configurations().get(0).chosen().allocator();
    fleet = new FilledFleet<>(hami.rulesFor(nodes.get(0)), nodes, jobs);
    RequestCensus census = new RequestCensus();
    jobs.forEach(job -> census.add(job.request(), 1));
    measure = new PopularRequests(census).on(nodes.get(0), false);
  }

  @TearDown
  public void cleanUp() throws IOException {
    Folders.delete(folder);
  }

  /** One request tried on one node. */
  @Benchmark
  public Outcome<?> hamiFit() {
    return fleet.fit(nextTurn());
  }

  /** The best-scored node that may have room. */
  @Benchmark
  public int nodeSearch() {
    return fleet.search(nextTurn());
  }

  @Benchmark
  public Fragmentation.FragmentedParts fragmentation() {
    return measure.of(fleet.nodes.get(nextTurn() % fleet.nodes.size()));
  }

  /** From the file, through the sorted spool, to a job. */
  @Benchmark
  @OperationsPerInvocation(JOBS)
  public List<Job> traceRow() {
    return read(scenario);
  }

  /** From a job's outcome to the file. */
  @Benchmark
  @OperationsPerInvocation(JOBS)
  public Path jobsRow() throws IOException {
    Path file = folder.resolve("jobs.csv");
    try (JobsFile rows = new JobsFile(file, Services.NONE)) {
      for (int row = 0; row < JOBS; row++) {
        JobOutcome like = fleet.outcomes.get(row % fleet.outcomes.size());
        rows.accept(
            new JobOutcome(
                row,
                like.job(),
                like.status(),
                like.reason(),
                like.waits(),
                like.vendor(),
                like.pool(),
                like.stay(),
                like.attempts()));
      }
      rows.finish();
    }
    return file;
  }

  @Benchmark
  public FormulaResult formula() {
    return formula.evaluate(pool);
  }

  private int nextTurn() {
    turn = (turn + 1) & Integer.MAX_VALUE;
    return turn;
  }

  private static List<Job> read(Scenario scenario) {
    Configuration only = scenario.configurations().get(0);
    try (Workloads workloads = new Workloads();
        Workload workload = workloads.build(only.spec().workload(), scenario.contextOf(only), 1);
        Stream<Job> jobs = workload.stream()) {
      return jobs.toList();
    }
  }
}
