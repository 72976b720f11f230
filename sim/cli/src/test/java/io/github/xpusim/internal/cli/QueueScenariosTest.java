package io.github.xpusim.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class QueueScenariosTest {
  @TempDir Path out;

  private void run(String name) {
    Path scenario = Invocation.CHECKOUT.resolve("scenarios/" + name + ".yaml");
    Invocation run =
        Invocation.of("run", scenario, "--out", out, "--no-report", "--set", "seeds=1");
    assertThat(run.code()).as(run.err()).isZero();
  }

  private List<NamedCsvRecord> table(String policy, String file) throws IOException {
    try (CsvReader<NamedCsvRecord> csv =
        CsvReader.builder().ofNamedCsvRecord(out.resolve("runs/" + policy + "/" + file))) {
      return csv.stream().toList();
    }
  }

  private double of(String policy, String queue, String column) throws IOException {
    return table(policy, "groups.csv").stream()
        .filter(row -> row.getField("by").equals("queue") && row.getField("group").equals(queue))
        .mapToDouble(row -> Double.parseDouble(row.getField(column)))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void backfillAndPreemptionFeedTheLargeJobsAtTheSmallOnesCost() throws IOException {
    run("starvation");

    assertThat(of("easy", "large", "wait_mean_s"))
        .isLessThan(of("volcano", "large", "wait_mean_s") / 2);
    assertThat(of("preempt", "large", "wait_mean_s"))
        .isLessThan(of("easy", "large", "wait_mean_s") / 10);
    assertThat(of("easy", "small", "wait_mean_s"))
        .isGreaterThan(of("volcano", "small", "wait_mean_s"));
    assertThat(of("preempt-checkpoints", "small", "lost_work_s"))
        .isLessThan(of("preempt", "small", "lost_work_s") / 5);

    String victim =
        table("preempt", "placements.csv").stream()
            .filter(row -> !row.getField("eviction").isEmpty())
            .findFirst()
            .orElseThrow()
            .getField("id");
    assertThat(Invocation.of("explain", out, victim, "--run", "preempt").out())
        .contains("until a job of higher priority preempted it", "of work was lost")
        .doesNotContain("only the stored facts");
  }

  @Test
  void borrowingHelpsTheBusyTeamAndReclaimProtectsTheQuietOne() throws IOException {
    run("two-teams");

    assertThat(of("borrow", "vision", "wait_mean_s"))
        .isLessThan(of("fixed-halves", "vision", "wait_mean_s") / 3);
    assertThat(of("borrow", "speech", "wait_mean_s"))
        .isGreaterThan(of("fixed-halves", "speech", "wait_mean_s") * 3);
    assertThat(of("borrow-and-reclaim", "speech", "wait_mean_s"))
        .isLessThan(of("borrow", "speech", "wait_mean_s") / 3);
  }
}
