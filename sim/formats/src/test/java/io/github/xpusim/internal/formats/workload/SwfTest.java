package io.github.xpusim.internal.formats.workload;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.xpusim.model.Gang;
import io.github.xpusim.model.Job;
import java.util.List;
import org.junit.jupiter.api.Test;

class SwfTest extends WorkloadFixture {
  private static String line(
      int id, String submit, String run, int allocated, int requested, int limit, int status) {
    return "%s %s -1 %s %s -1 -1 %s %s -1 %s 7 1 -1 2 -1 -1 -1\n"
        .formatted(id, submit, run, allocated, requested, limit, status);
  }

  @Test
  void linesBecomeJobsOrAreCounted() {
    cluster = List.of();
    Result result =
        trace(
            "; MaxProcs: 8\n; UnixStartTime: 843480031\n\n"
                + line(1, "1500000000.9", "100.7", 2, 4, 60, 0)
                + line(2, "500", "100", 2, -1, -1, 5)
                + line(3, "-1", "100", 2, 2, 60, 1)
                + line(4, "0", "0.5", 2, 2, 60, 1)
                + line(5, "0", "100", -1, -1, 60, 1)
                + line(6, "0", "100", 9, 9, 60, 1)
                + line(7, "0", "100", 2, 2, 60, 2));
    assertThat(
            result.each(
                job ->
                    List.of(
                        job.submitMs(),
                        job.durationMs(),
                        job.timeLimitMs(),
                        job.request().cpuMilli())))
        .containsExactly(
            List.of(500_000L, 100_000L, Job.FOREVER, 2000L),
            List.of(1_500_000_000_000L, 60_000L, 60_000L, 4000L));
    assertThat(result.warnings())
        .singleElement()
        .asString()
        .contains(
            "dropped 5 of 7",
            "1 without a submit",
            "1 without a run",
            "1 without processors",
            "1 larger than the machine's 8",
            "1 part of a job");
  }

  @Test
  void theScenariosProcessorsReplaceMaxProcsAndJobsSpanItsNodes() {
    Result result =
        trace(
            "; MaxProcs: 8\n"
                + line(1, "0", "9", 96, 96, 9, 1)
                + line(2, "0", "9", 48, 48, 9, 1)
                + line(3, "0", "9", 129, 129, 9, 1));
    assertThat(result.each(Job::gang)).containsExactly(new Gang(6, false), new Gang(3, false));
    assertThat(result.each(job -> job.request().cpuMilli())).containsOnly(16_000L);
    assertThat(result.told()).contains("1 larger than the machine's 128");
  }

  @Test
  void aBrokenLineIsRefused() {
    assertRefused(() -> trace("; MaxProcs: 8\n1 2 3\n"), ":2:", "has 3");
    assertRefused(() -> trace("; MaxProcs: 8\n" + line(1, "noon", "1", 1, 1, 1, 1)), ":2: field 2");
  }
}
