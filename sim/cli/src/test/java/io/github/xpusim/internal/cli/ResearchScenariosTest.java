package io.github.xpusim.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ResearchScenariosTest {
  @TempDir Path out;

  private Invocation run(Path scenario, Object... options) {
    Invocation run =
        Invocation.of(
            Stream.concat(
                    Stream.of("run", scenario, "--out", out.resolve("results")), Stream.of(options))
                .toArray());
    assertThat(run.code()).as(run.err()).isZero();
    return run;
  }

  private String read(String file) throws IOException {
    return Files.readString(out.resolve("results").resolve(file));
  }

  private String verdict(String policy, String metric) throws IOException {
    return read("comparison.csv")
        .lines()
        .filter(line -> line.startsWith(policy + "," + metric + ","))
        .map(line -> line.substring(line.lastIndexOf(',') + 1))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void fgdPacksMoreThanHamiAndTheReportSpeaksOfNoWaits() throws IOException {
    Invocation run = run(Invocation.CHECKOUT.resolve("scenarios/packing.yaml"));

    assertThat(verdict("fgd", "allocation")).isEqualTo("better");
    assertThat(verdict("fgd", "fragmentation")).isEqualTo("better");
    assertThat(verdict("fgd", "unserved")).isEqualTo("unclear");
    assertThat(run.out()).contains("At 100%", "At 130%").doesNotContain("wait", "Utilisation");
    assertThat(read("report.html"))
        .contains("As the cluster fills")
        .doesNotContain("Mean wait", "Over time", "in the window");
    assertThat(out.resolve("results/charts/fill.png")).isNotEmptyFile();
  }

  @Test
  void fgdShortensHamisWaits() throws IOException {
    run(Invocation.CHECKOUT.resolve("scenarios/hami-vs-fgd.yaml"), "--no-report");

    assertThat(verdict("fgd", "wait_mean_s")).isEqualTo("better");
  }

  @Test
  void theReportSetsRecordedWaitsBesideSimulatedOnesWithoutTheJobsFile() throws IOException {
    Files.writeString(
        out.resolve("jobs.csv"),
        "submit,duration,devices,recorded_start\n0,600,1,0\n0,600,1,840\n0,600,2,5\n");
    run(
        Files.writeString(
            out.resolve("scenario.yaml"),
            """
            cluster: {pools: {n: {devices: [{model: T4}]}}}
            workload: {trace: jobs.csv}
            output: {jobs: false}
            """));

    assertThat(read("report.html").replaceAll("<[^>]*>", " ").replaceAll("\\s+", " "))
        .contains("only for the policy, the cluster and the load that production really had")
        .containsPattern("recorded 7 ?m.* simulated 5 ?m.* error 2 ?m")
        .containsPattern("Recorded before their submit \\S+ 2 1 0 0");
    assertThat(out.resolve("results/charts/backtest.png")).isNotEmptyFile();
  }
}
