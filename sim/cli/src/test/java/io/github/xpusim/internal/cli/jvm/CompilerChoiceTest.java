package io.github.xpusim.internal.cli.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.xpusim.internal.formats.scenario.ScenarioReader;
import io.github.xpusim.internal.formats.settings.Extensions;
import io.github.xpusim.internal.study.Study;
import io.github.xpusim.internal.study.run.Progress;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompilerChoiceTest {
  @TempDir Path folder;
  private double cpuSeconds = 1;

  private String file(String name, long bytes) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(folder.resolve(name).toFile(), "rw")) {
      file.setLength(bytes);
    }
    return folder.resolve(name).toString();
  }

  private String scenario(String text) throws IOException {
    return Files.writeString(folder.resolve("scenario.yaml"), text).toString();
  }

  @Test
  void largeFilesAreFoundInArgumentsAndInScenarios() throws IOException {
    String large = file("large.csv", 50_000_000);
    String small = file("small.csv", 3_000_000);

    assertThat(WorkSize.namesLargeFiles("validate", large)).isTrue();
    assertThat(WorkSize.namesLargeFiles("validate", small, small)).isFalse();
    assertThat(WorkSize.namesLargeFiles("validate", file("small.csv.gz", 3_000_000))).isTrue();
    assertThat(WorkSize.namesLargeFiles("run", scenario("workload: {trace: 'large.csv'}")))
        .isTrue();
    assertThat(WorkSize.namesLargeFiles("run", scenario("workload: {trace: small.csv}"))).isFalse();
    assertThat(WorkSize.namesLargeFiles("run", "no such.yaml", "--set", "")).isFalse();
  }

  @Test
  void aFileIsLargeByItsRowsBeforeItsBytes() throws IOException {
    Path narrow = Files.writeString(folder.resolve("narrow.csv"), "0,5\n".repeat(500_000));
    Path wide =
        Files.writeString(folder.resolve("wide.psv"), ("x".repeat(127) + "\n").repeat(100_000));

    assertThat(WorkSize.namesLargeFiles("validate", narrow.toString())).isTrue();
    assertThat(WorkSize.namesLargeFiles("validate", wide.toString())).isFalse();
  }

  @Test
  void aTraceCountsOnceForEachSeedThatWillRun() throws IOException {
    Files.writeString(folder.resolve("rows.csv"), "0,5\n".repeat(5000));
    String many = scenario("seeds: 100\nworkload: {trace: rows.csv, fill: 130%}");

    assertThat(WorkSize.namesLargeFiles("run", many)).isTrue();
    assertThat(WorkSize.namesLargeFiles("validate", many)).isFalse();
    assertThat(WorkSize.namesLargeFiles("run", many, "--set", "seeds=2")).isFalse();
    assertThat(WorkSize.namesLargeFiles("run", many, "--dry-run")).isFalse();
    for (String few :
        List.of(
            "seeds: [100, 101]\nworkload: {trace: rows.csv}",
            "# seeds: 100\nworkload: {trace: rows.csv}",
            "seeds: 100\ncluster: {inventory: rows.csv}")) {
      assertThat(WorkSize.namesLargeFiles("run", scenario(few))).as(few).isFalse();
    }
  }

  @Test
  void aScenarioThatReadsAStreamIsNotHandedOver() throws IOException {
    file("large.csv", 50_000_000);

    assertThat(WorkSize.namesLargeFiles("run", scenario("workload: [large.csv, /dev/fd/63]")))
        .isFalse();
  }

  @Test
  void aStudysSizeIsItsJobsTimesItsSimulations() throws IOException {
    Files.writeString(folder.resolve("jobs.csv"), "submit,duration\n0,5\n1,5\n2,5\n");
    String text =
        """
        cluster: {pools: {a: {count: 1, cpu: 4}}}
        workload: {trace: jobs.csv}
        policies: {a: {queue: fifo}, b: {queue: easy}}
        """;
    try (Study study =
        Study.prepare(ScenarioReader.read(Path.of(scenario(text)), List.of(), Extensions.load()))) {
      assertThat(study.jobsToSimulate()).isEqualTo(6);
      assertThat(WorkSize.isLarge(List.of(study), 1)).isFalse();
      assertThat(WorkSize.isLarge(List.of(study, study), 50_000)).isTrue();
    }
  }

  @Test
  void aSlowStudyIsHandedOverOnceJavaIsWarm() {
    Progress watch = new PaceWatch(Progress.NONE, 1, () -> cpuSeconds);
    cpuSeconds = 3;
    watch.advance(1);
    cpuSeconds = 5;

    assertThatThrownBy(() -> watch.advance(1)).hasCauseInstanceOf(Compilers.Handover.class);
    // The other threads must stop too, however quick their runs are.
    assertThatThrownBy(() -> watch.advance(90)).hasCauseInstanceOf(Compilers.Handover.class);
  }

  @Test
  void aStudyThatIsWellOnItsWayIsLeftToFinish() {
    AtomicInteger shown = new AtomicInteger();
    Progress watch = new PaceWatch(shown::addAndGet, 1, () -> cpuSeconds);
    cpuSeconds = 5;
    watch.advance(30);
    cpuSeconds = 60;
    watch.advance(20);

    assertThat(shown).hasValue(50);
  }

  @Test
  void theSecondJavaGetsALargerHeapOnlyWithRoomAndIfTheUserChoseNone() {
    List<String> ours = List.of("-XX:+UseSerialGC", "-XX:FreqInlineSize=120");

    assertThat(Compilers.startsWithTooSmallAHeap(ours, 384, 6144)).isTrue();
    assertThat(Compilers.startsWithTooSmallAHeap(ours, 64, 1024)).isFalse();
    assertThat(Compilers.startsWithTooSmallAHeap(ours, 2048, 32_768)).isFalse();
    for (String chosen : List.of("-Xmx8g", "-Xms64m", "-Xmn1g", "-XX:MaxRAMPercentage=75")) {
      assertThat(Compilers.startsWithTooSmallAHeap(List.of(chosen), 384, 6144))
          .as(chosen)
          .isFalse();
    }
  }
}
