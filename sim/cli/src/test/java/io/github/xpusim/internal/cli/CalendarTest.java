package io.github.xpusim.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.github.xpusim.internal.cli.terminal.PlanProgressLines;
import io.github.xpusim.internal.formats.results.PlanFile;
import io.github.xpusim.internal.formats.results.PlanFile.StoredAnswer;
import io.github.xpusim.internal.formats.results.ResultFiles;
import io.github.xpusim.internal.formats.results.StoredCalendar.StoredPeriod;
import io.github.xpusim.internal.formats.results.StoredCalendar.StoredRate;
import io.github.xpusim.internal.formats.results.folder.StagedFolder;
import io.github.xpusim.internal.formats.scenario.ScenarioReader;
import io.github.xpusim.internal.formats.settings.Extensions;
import io.github.xpusim.internal.report.plan.PlanPage;
import io.github.xpusim.internal.study.Executor;
import io.github.xpusim.internal.study.Study;
import io.github.xpusim.internal.study.batch.Batch;
import io.github.xpusim.internal.study.batch.PlanJournal;
import io.github.xpusim.internal.study.plan.PlanProgress;
import io.github.xpusim.internal.study.plan.Planner;
import io.github.xpusim.internal.study.run.Progress;
import io.github.xpusim.internal.study.run.Task;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Four jobs come at once and none may wait, so a fleet needs a card for each. */
class CalendarTest {
  private static final String SMALL = "cluster.pools.small.count";
  private static final String BIG = "cluster.pools.big.count";

  /** The periods end with 5, 6 and 8 jobs. */
  private static final String SCENARIO =
      """
      start: 2027-01-01
      measure: {from: 0, to: 1d}
      cluster:
        pools:
          owned: {count: 4, devices: [{model: Ascend910B4}], price_per_hour: 0}
          small: {devices: [{model: Ascend910B4}], purchase_price: 30000, lifetime: 5y}
          big: {count: 0, devices: [{model: Ascend910B4, count: 4}], purchase_price: 65000, lifetime: 5y}
      workload: {trace: jobs.csv}
      plan:
        calendar: {periods: 3, months: 1, growth: 25%, other_rates: []}
        vary: {cluster.pools.small.count: {from: 0, to: 4}, cluster.pools.big.count: {from: 0, to: 1}}
        goals: {wait_max_s: {max: 0}}
        max_seeds: 1
      """;

  @TempDir Path folder;

  private Path out() {
    return folder.resolve("out");
  }

  private Path scenario() throws IOException {
    Files.writeString(
        folder.resolve("jobs.csv"),
        "submit,duration,devices,queue\n" + "0,3600,1,web\n0,3600,1,lab\n".repeat(2));
    return Files.writeString(folder.resolve("s.yaml"), SCENARIO);
  }

  /** Takes options, and assignments for --set. */
  private Invocation plan(String... more) throws IOException {
    List<Object> args = new ArrayList<>(List.of("plan", scenario(), "--out", out(), "--no-report"));
    Stream.of(more)
        .forEach(one -> args.addAll(one.startsWith("--") ? List.of(one) : List.of("--set", one)));
    return Invocation.of(args.toArray());
  }

  private StoredAnswer answer() {
    return PlanFile.read(out()).answers().get(0);
  }

  private List<Integer> ordered(String path) {
    return answer().periods().stream()
        .map(period -> period.order() == null ? null : period.order().get(path))
        .toList();
  }

  private static String unwrapped(Invocation plan) {
    return plan.out().replace('\n', ' ');
  }

  @Test
  void theCheapestFirstPeriodIsNotOnTheCheapestPath() throws IOException {
    plan("plan.calendar.periods=1");
    assertThat(answer().choice()).containsEntry(SMALL, 1).containsEntry(BIG, 0);

    Invocation plan = plan();

    assertThat(plan.code()).as(plan.err()).isZero();
    assertThat(ordered(BIG)).containsExactly(1, 0, 0);
    assertThat(ordered(SMALL)).containsExactly(0, 0, 0);
    assertThat(answer().periods())
        .extracting(StoredPeriod::spend)
        .containsExactly(65_000.0, 0.0, 0.0);
    assertThat(answer().periods())
        .extracting(StoredPeriod::load)
        .containsExactly(1.25, 1.5625, 1.953125);
    assertThat(answer().calendar().cost()).isCloseTo(65_000 / 5.0 / 4, within(0.01));
    // A fifth job comes at a load of 1.125, which is 0.53 months on.
    assertThat(answer().runsOut()).isEqualTo("2027-01-18");
    assertThat(unwrapped(plan))
        .contains(
            "Order 1 Ascend node (4 x 910B4, 65,000 each) by 1 January 2027.",
            "runs out on 18 January 2027",
            "Today's fleet is 4 Ascend nodes (1 x 910B4).",
            "(35,000 less to buy), but no cheaper calendar",
            "on 1 seed the answer may be luck");
    assertThat(plan.err()).contains("best so far");
    assertThat(Tables.rows(out().resolve("orders.csv")))
        .extracting(row -> row.getField("order_by") + " " + row.getField("what"))
        .containsExactly("2027-01-01 1 Ascend node (4 x 910B4, 65,000 each)");
  }

  @Test
  @Tag("slow")
  void withItsSeedsItIsProvenAndThePageShowsTheOtherRates() throws IOException {
    Invocation plan =
        plan(
            "plan.max_seeds=16",
            "plan.calendar.other_rates=[1.5, 0.5]",
            "plan.calendar.lead_time=4w");
    Invocation.of("report", out());

    assertThat(answer().proven()).isTrue();
    StoredRate faster = answer().calendar().otherRates().get(0);
    StoredRate slower = answer().calendar().otherRates().get(1);
    assertThat(faster.runsOut()).isEqualTo("2027-01-13");
    assertThat(faster.firstOrder().order()).containsEntry(BIG, 1);
    assertThat(slower.runsOut()).isEqualTo("2027-02-01");
    assertThat(slower.firstOrder().order()).containsEntry(SMALL, 1).containsEntry(BIG, 0);
    assertThat(unwrapped(plan))
        .contains(
            "already late: it was due by 4 December 2026",
            "arrives on 29 January 2027, 11 days after",
            "Proven best");
    assertThat(out().resolve("report.html"))
        .content()
        .contains(
            "4 Dec 2026 (late)",
            "1.5 x stated",
            "25% a month",
            "runs out 18 Jan 2027",
            "A late order is drawn from");
    assertThat(out().resolve("charts/calendar.svg")).exists();
  }

  @Test
  @Tag("slow")
  void eventsAndEachQueuesGrowthCountAndEachPeriodsScenarioGivesItsFigures() throws IOException {
    Invocation plan =
        plan(
            "plan.calendar.growth={web: 50%}",
            "plan.vary={" + SMALL + ": {from: 0, to: 9}}",
            "cluster.events=[{at: 2027-02-01, where: {pool: owned}, action: retire}, {at: 2027-03-01, where: {pool: big}, action: add}]",
            BIG + "=1");

    // The queue web has 3, 5 and 7 jobs beside the 2 of lab.
    assertThat(ordered(SMALL)).as(plan.err()).containsExactly(1, 6, 0);
    assertThat(answer().periods().get(0).load()).isEqualTo(Map.of("web", 1.5, "*", 1.0));
    assertThat(answer().periods())
        .extracting(period -> period.figures().get("cards"))
        .containsExactly(5.0, 7.0, 11.0);
    assertThat(plan.err()).doesNotContain("warning: The event");
    for (StoredPeriod period : answer().periods()) {
      Path runs = folder.resolve(period.from());
      Invocation.of("run", out().resolve(period.scenario()), "--out", runs, "--no-report");
      NamedCsvRecord row = Tables.rows(runs.resolve("summary.csv")).get(0);
      assertThat(period.figures())
          .containsKeys("jobs", "cost_per_year")
          .allSatisfy(
              (column, mean) ->
                  assertThat(Double.parseDouble(row.getField(column))).as(column).isEqualTo(mean));
    }
  }

  @Test
  @Tag("slow")
  void aRetirementEndsTodaysFleetOnItsDay() throws IOException {
    Invocation plan =
        plan(
            "plan.calendar.growth=0",
            "plan.calendar.other_rates=[1.5]",
            "cluster.events=[{at: 2027-02-10, where: {nodes: owned-1}, action: retire}]",
            "plan.calendar.lead_time=2w");

    assertThat(answer().runsOut()).as(plan.err()).isEqualTo("2027-02-10");
    assertThat(ordered(SMALL)).containsExactly(0, 1, 0);
    assertThat(answer().calendar().otherRates()).isEmpty();
    assertThat(unwrapped(plan)).contains("30,000 each) by 18 January 2027.");
  }

  @Test
  @Tag("slow")
  void whatIsOwnedStaysAndAFleetThatLastsOrdersNothing() throws IOException {
    Invocation plan =
        plan(SMALL + "=4", "plan.calendar.growth=-5%", "plan.calendar.from=2028-01-31");

    assertThat(answer().choice()).containsEntry(SMALL, 4);
    assertThat(answer().runsOut()).isNull();
    assertThat(answer().periods())
        .extracting(StoredPeriod::from)
        .containsExactly("2028-01-31", "2028-02-29", "2028-03-31");
    assertThat(unwrapped(plan))
        .contains("Order nothing.", "until the calendar ends on 30 April 2028")
        .doesNotContain("end of its range");
  }

  @Test
  @Tag("slow")
  void aPeriodThatNothingSatisfiesIsSaidFirst() throws IOException {
    Invocation plan = plan("plan.vary={" + SMALL + ": [0, 1]}");
    Invocation report = Invocation.of("report", out());

    assertThat(plan.code()).isEqualTo(1);
    assertThat(report.code()).as(report.err()).isZero();
    assertThat(ordered(SMALL)).containsExactly(1, null, null);
    assertThat(unwrapped(plan))
        .containsSubsequence(
            "the goals in the period from 1 February 2027",
            "would be 60 min",
            "Order 1 Ascend node",
            "nothing will do",
            "not planned",
            "Even the largest fleet");
  }

  @Test
  @Tag("slow")
  void aServicesTrafficGrowsWithItsQueue() throws IOException {
    Invocation plan =
        plan(
            "workload={services: {span: 1d, deployments: {chat: {devices: 1, queue: web, traffic: {'00:00': 40}, capacity: 10, hpa: {min: 1, max: 64, target: 100%}}}}}",
            "plan.calendar.growth={web: 25%}",
            "plan.goals={service_shortfall: {max: 1%, each: service}}",
            "plan.vary={" + SMALL + ": {from: 0, to: 6}}");

    assertThat(plan.code()).as(plan.err()).isZero();
    // The rates are 50, 62.5 and 78.1.
    assertThat(ordered(SMALL)).containsExactly(1, 2, 1);
    assertThat(answer().calendar().runOut().goal()).endsWith("for service chat");
  }

  @Test
  @Tag("slow")
  void rentedNodesShowEachPeriodsCostAndNoPurchase() throws IOException {
    Invocation plan =
        plan(
            "cluster.pools.small={devices: [{model: Ascend910B4}], price_per_hour: 2}",
            "plan.vary={" + SMALL + ": {from: 0, to: 4}}");

    assertThat(answer().periods())
        .extracting(StoredPeriod::cost)
        .containsExactly(1460.0, 2920.0, 5840.0);
    assertThat(plan.out())
        .containsSubsequence("Fleet cost", "2 an hour each", "1,460")
        .doesNotContain("Spend", "lifetime");
  }

  @Test
  void jobsThatComeAtOnceDoNotMakeALargerFleetCheaper() throws IOException {
    // Four cards take two hours for five jobs, so five would take fewer card hours.
    List<String> burst =
        List.of("measure={}", "plan.calendar.periods=1", "plan.goals={wait_max_s: {max: 1h}}");
    Invocation unpriced =
        plan(
            Stream.concat(
                    burst.stream(),
                    Stream.of(
                        "cluster.pools={owned: {count: 4, devices: [{model: T4}]}, small: {devices: [{model: T4}]}}",
                        "plan.vary={" + SMALL + ": {from: 0, to: 1}}"))
                .toArray(String[]::new));
    assertThat(ordered(SMALL)).as(unpriced.err()).containsExactly(0);
    assertThat(unpriced.err()).contains("so the plan minimises cards");

    Invocation priced = plan(burst.get(0), burst.get(1), "plan.minimise=cost");
    assertThat(unwrapped(priced)).contains("Order nothing: saves 6,000 a year");
  }

  @Test
  @Tag("slow")
  void thePageHasAnOrderOfTwoKindsInOneRowAndItsGoalsInWords() throws IOException {
    plan("plan.calendar={periods: 1, months: 1, growth: 125%, other_rates: []}");

    assertThat(PlanPage.of(out()).text(true))
        .contains(
            ">1 Ascend node (1 x 910B4, 30,000 each) and 1 Ascend node (4 x 910B4, 65,000 each)</td>",
            ">longest wait at most 0 s</td>")
        .doesNotContain("wait_max_s");
  }

  @Test
  @Tag("slow")
  void everyOrderThatIsLateIsSaidFirst() throws IOException {
    Invocation plan =
        plan("plan.vary={" + SMALL + ": {from: 0, to: 4}}", "plan.calendar.lead_time=10w");

    assertThat(unwrapped(plan))
        .containsSubsequence(
            "Order 1 Ascend node (1 x 910B4, 30,000 each) at once",
            "Order a further 3 Ascend nodes (1 x 910B4, 30,000 each) with it");
  }

  @Test
  @Tag("slow")
  void overABudgetTheNearestMissIsTheLeastThatWouldDo() throws IOException {
    Invocation plan =
        plan(
            "plan.calendar={periods: 1, months: 1, growth: 100%, other_rates: []}",
            "plan.vary={" + SMALL + ": {from: 0, to: 12}}",
            "plan.goals={wait_max_s: {max: 0}, purchase_cost: {max: 60000}}");

    assertThat(answer().nearestMiss()).containsEntry(SMALL, 4);
    assertThat(plan.out()).doesNotContain("Even the largest");
  }

  @Test
  void aDryRunListsThePeriodsAndWritesNothing() throws IOException {
    assertThat(plan("--dry-run").out())
        .contains("10 candidates", "period 2: from 2027-02-01, order by 2027-02-01, load 1.5625");
    assertThat(out()).doesNotExist();
  }

  @Test
  @Tag("slow")
  void anInterruptedPlanResumesToTheSameFilesAndRefusesOtherInputs() throws IOException {
    plan();
    Map<Path, String> unbroken = files();
    Files.move(out(), folder.resolve("unbroken"));
    interruptAfter(12);
    Path journal = StagedFolder.stagingOf(out()).resolve(ResultFiles.JOURNAL);
    Files.writeString(journal, "{\"task\":{\"tri", StandardOpenOption.APPEND);

    Invocation changed = plan("--resume", "plan.calendar.growth=30%");
    Invocation run = Invocation.of("run", scenario(), "--out", out());
    Invocation resumed = plan("--resume");

    assertThat(changed.code()).isEqualTo(2);
    assertThat(changed.err()).contains("12 finished simulations", "the --set values differ");
    assertThat(run.err()).contains("it holds a plan");
    assertThat(resumed.err()).contains("Resuming: 12 simulations already done.");
    assertThat(files()).isEqualTo(unbroken);
    assertThat(plan("--resume").err()).contains("already complete").doesNotContain("Searching");
    assertThat(plan("--resume", "plan.calendar.growth=30%").err()).contains("cannot resume");
  }

  @Test
  @Tag("slow")
  void aResumedPlanDoesNotSimulateAgainWhatItHas() throws IOException {
    List<Task> first = interruptAfter(6);

    assertThat(interruptAfter(6)).doesNotContainAnyElementsOf(first);
  }

  /** Gives the tasks that it simulated before its disk failed. */
  private List<Task> interruptAfter(int simulations) throws IOException {
    List<Task> done = new ArrayList<>();
    Executor failing =
        (study, tasks, receiver) -> {
          for (Task task : tasks) {
            if (done.size() == simulations) {
              throw new IOException("the disk is full");
            }
            receiver.accept(task, study.perform(task, null, Progress.NONE));
            done.add(task);
          }
        };
    try (Study study =
            Study.prepare(ScenarioReader.read(scenario(), List.of(), Extensions.load()));
        StagedFolder staged = StagedFolder.reopen(out())) {
      Planner planner = new Planner(study, study.review());
      PlanJournal journal = new PlanJournal(planner.layout());
      PlanProgress progress =
          new PlanProgressLines(new PrintWriter(Writer.nullWriter()), Instant::now);
      assertThatThrownBy(
              () ->
                  journal.finish(
                      staged,
                      Batch.Start.RESUME,
                      failing,
                      (path, executor) -> planner.run(path, executor, progress)))
          .hasMessageContaining("the disk is full");
    }
    return done;
  }

  private Map<Path, String> files() throws IOException {
    Map<Path, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(out())) {
      for (Path file :
          all.filter(Files::isRegularFile).filter(one -> !one.endsWith(".xpusim-lock")).toList()) {
        files.put(file, Files.readString(file, StandardCharsets.ISO_8859_1));
      }
    }
    return files;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "plan.calendar.growth=8 | write the growth per month like 8%",
        "plan.calendar.growth={wbe: 8%} | did you mean 'web'?",
        "plan.calendar.growth=5000% | the last period cannot be simulated",
        "plan.policies=[frist-fit] | did you mean 'first-fit'?",
        "workload.skip_before=1d | no job arrives after that",
        "plan.calendar.periods=0 | is a number of periods",
        "plan.calendar.from=3d | is not a date",
        "plan.minimise=wait_mean_s | finds the least cost",
        "plan.vary={policies.first-fit.queue: [fifo]} | has nothing to order",
        "plan.vary={cluster.pools.owned.count: [1, 2]} | has 4 nodes already",
        "plan.vary={cluster.pools.big.count: [1], workload.load: [1, 2]} | the calendar sets this"
      })
  void aFaultyCalendarIsBadInput(String assignment, String message) throws IOException {
    Invocation plan = plan(assignment);

    assertThat(plan.err()).contains(message);
    assertThat(plan.code()).isEqualTo(2);
  }
}
