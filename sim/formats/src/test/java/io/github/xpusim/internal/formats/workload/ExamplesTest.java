package io.github.xpusim.internal.formats.workload;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.xpusim.internal.formats.settings.Extensions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The example traces, and the manual's examples, under the real allocators' dialects. */
class ExamplesTest extends WorkloadFixture {
  private static final Path CHECKOUT = Path.of(System.getProperty("xpusim.checkout"));

  @BeforeEach
  void useTheRealDialects() {
    dialects = Extensions.load().defaultDialects();
  }

  @ParameterizedTest
  @CsvSource({"morning.csv, 12", "pods.jsonl, 6"})
  void theExampleTracesReadWithoutAWarning(String name, int jobs) {
    Result result = build("trace: " + CHECKOUT.resolve("traces").resolve(name), 1);

    assertThat(result.jobs())
        .hasSize(jobs)
        .filteredOn(job -> job.request().devices().isEmpty())
        .hasSize(1);
    assertThat(result.warnings()).isEmpty();
  }

  @Test
  void theManualsWorkloadsGiveJobs() throws IOException {
    Files.writeString(
        folder.resolve("export.csv"), "Job,Created At,Elapsed,RAM,GPUs\na,0,5,16,1\n");
    String manual =
        Files.readString(CHECKOUT.resolve("docs/workloads.md"))
            .replace("../traces", CHECKOUT.resolve("traces").toString());

    List<String> examples =
        Pattern.compile("(?s)```yaml\nworkload:(.*?)```")
            .matcher(manual)
            .results()
            .map(match -> match.group(1))
            .toList();

    assertThat(examples)
        .hasSize(2)
        .allSatisfy(yaml -> assertThat(build(yaml, 1).jobs()).isNotEmpty());
  }
}
