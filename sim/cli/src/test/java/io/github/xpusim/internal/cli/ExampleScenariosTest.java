package io.github.xpusim.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.github.xpusim.internal.formats.results.PlanFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExampleScenariosTest {
  @TempDir Path out;

  private List<NamedCsvRecord> table(String file) throws IOException {
    try (CsvReader<NamedCsvRecord> csv = CsvReader.builder().ofNamedCsvRecord(out.resolve(file))) {
      return csv.stream().toList();
    }
  }

  private void run(String name) {
    Invocation run =
        Invocation.of(
            "run",
            Invocation.CHECKOUT.resolve("scenarios/" + name + ".yaml"),
            "--out",
            out,
            "--no-report");
    assertThat(run.code()).as(run.err()).isZero();
  }

  private double mean(String policy, String column) throws IOException {
    return table("summary.csv").stream()
        .filter(row -> row.getField("policy").equals(policy))
        .mapToDouble(row -> Double.parseDouble(row.getField(column)))
        .average()
        .orElseThrow();
  }

  @Test
  void theQuickstartUsesSixVendorsAndItsPoliciesDiffer() throws IOException {
    run("quickstart");

    assertThat(table("runs/hami-default_seed1/groups.csv"))
        .filteredOn(
            row ->
                row.getField("by").equals("vendor")
                    && Double.parseDouble(row.getField("utilisation")) > 0.1)
        .extracting(row -> row.getField("group"))
        .containsExactly("nvidia", "ascend", "mlu", "dcu", "iluvatar", "metax");
    assertThat(table("summary.csv")).allMatch(row -> row.getField("unserved").equals("0"));
    assertThat(table("comparison.csv"))
        .anyMatch(
            row ->
                row.getField("metric").equals("wait_mean_s")
                    && !row.getField("verdict").equals("unclear"));
  }

  @Test
  void backfillSavesMostOfAStrictQueuesWaiting() throws IOException {
    run("slurm-backfill");
    assertThat(table("summary.csv")).allMatch(row -> row.getField("unserved").equals("0"));
    assertThat(List.of(mean("easy", "wait_mean_s"), mean("conservative", "wait_mean_s")))
        .allMatch(wait -> wait < 3 * 3600);
    assertThat(mean("fifo", "wait_mean_s")).isGreaterThan(6 * 3600);
  }

  @Test
  void timeSlicesWasteLessThanTemplatesAndSoWaitLess() throws IOException {
    run("hami-vs-vxpu");

    assertThat(mean("vxpu-soft", "rounding_waste")).isLessThan(mean("hami", "rounding_waste") / 5);
    assertThat(mean("vxpu-soft", "wait_mean_s")).isLessThan(mean("hami", "wait_mean_s") / 2);
    assertThat(mean("vxpu-hard", "rounding_waste"))
        .isCloseTo(mean("hami", "rounding_waste"), within(0.01));
  }

  @Test
  void portingSomeJobsShortensWaitsAndMovingAllLengthensThem() throws IOException {
    run("other-vendors");

    double before = mean("none-ported", "wait_mean_s");
    assertThat(mean("quarter-moved", "wait_mean_s")).isLessThan(before * 0.8);
    assertThat(mean("all-run-on-either", "wait_mean_s")).isLessThan(before * 0.8);
    assertThat(mean("all-moved", "wait_mean_s")).isGreaterThan(before);
  }

  @Test
  @Tag("slow")
  void followingTheQueueCostsLessThanTheCalendarAndWeekendNeverGrows() throws IOException {
    run("shipyard-scenarios");

    assertThat(mean("pending_tasks", "cost")).isLessThan(mean("workday", "cost"));
    assertThat(mean("pending_tasks", "wait_mean_s"))
        .isLessThan(mean("active_tasks", "wait_mean_s") / 2);
    assertThat(mean("weekend", "wait_mean_s")).isGreaterThan(86_400);
  }

  @Test
  @Tag("slow")
  void spotNodesCostLessAndLoseWork() throws IOException {
    run("dedicated-vs-spot");

    assertThat(mean("spot", "cost")).isLessThan(mean("dedicated", "cost") / 2);
    assertThat(mean("spot", "lost_work_s")).isGreaterThan(mean("half-spot", "lost_work_s"));
    assertThat(mean("dedicated", "lost_work_s")).isZero();
  }

  @Test
  void theUpgradeChangesWaitsOnlyOnMigCards() throws IOException {
    run("hami-upgrade");

    assertThat(table("comparison.csv"))
        .filteredOn(row -> row.getField("metric").equals("wait_mean_s"))
        .extracting(
            row -> row.getField("cluster.pools.a100.devices.mode") + " " + row.getField("verdict"))
        .containsExactly("hami-core unclear", "mig worse");
  }

  @Test
  void oversubscriptionBuysShorterWaitsWithSlowdownAndMemoryExhaustion() throws IOException {
    run("oversubscription");

    assertThat(mean("all-100", "wait_mean_s")).isLessThan(mean("defaults", "wait_mean_s") / 10);
    assertThat(mean("defaults", "stretch")).isEqualTo(1);
    assertThat(mean("all-100", "stretch")).isGreaterThan(1.05);
    assertThat(mean("defaults", "oom_events")).isZero();
    assertThat(mean("all-100", "oom_events")).isPositive();
    assertThat(mean("all-100-killed", "killed")).isPositive();
  }

  private List<PlanFile.Answer> plan(String name) {
    Invocation plan =
        Invocation.of(
            "plan", Invocation.CHECKOUT.resolve("scenarios/" + name + ".yaml"), "--out", out);
    assertThat(plan.code()).as(plan.err()).isZero();
    assertThat(out.resolve("charts/frontier.png")).exists();
    return PlanFile.read(out).answers();
  }

  @Test
  @Tag("slow")
  void packingNeedsFewerNodesThanSpreading() {
    List<PlanFile.Answer> answers = plan("nodes-saved");

    assertThat(answers).allMatch(PlanFile.Answer::proven);
    assertThat(answers.get(2).figures().get("nodes"))
        .isLessThan(answers.get(0).figures().get("nodes"));
  }
}
