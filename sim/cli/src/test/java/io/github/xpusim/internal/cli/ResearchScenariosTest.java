package io.github.xpusim.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ResearchScenariosTest {
  @TempDir Path out;

  private void run(Path scenario) {
    Invocation run = Invocation.of("run", scenario, "--out", out.resolve("results"));
    assertThat(run.code()).as(run.err()).isZero();
  }

  private String read(String file) throws IOException {
    return Files.readString(out.resolve("results").resolve(file));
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
