package io.github.xpusim.internal.formats.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.internal.core.text.Quantities;
import io.github.xpusim.model.DeviceFilter;
import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.model.Gang;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Request;
import io.github.xpusim.model.Speeds;
import io.github.xpusim.model.Usage;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OpenbTest extends WorkloadFixture {
  private static final String TIMED =
      """
      name,cpu_milli,memory_mib,num_gpu,gpu_milli,gpu_spec,qos,pod_phase,creation_time,deletion_time,scheduled_time
      shared,1500,2048,1,370,T4|G3|T4,LS,Running,10,900,12
      pending,1000,1024,1,1000,,BE,Pending,20,30,
      large,1000,0,8,1000,,BE,Running,30,900,100
      plain,1000,1024,0,0,,BE,Failed,40,50,40
      """;
  private static final String UNTIMED =
      "name,cpu_milli,memory_mib,num_gpu,gpu_milli\na,1000,1,2,1000\n";

  @Test
  void translatesAPodList() {
    Result result = trace(TIMED);

    DeviceFilter filter = new DeviceFilter(List.of(), List.of("T4", "G3", "T4"), List.of());
    Request shared =
        new Request(1500, 2 * Quantities.GIB, Map.of(), List.of(part(filter, 1, 370_000)), null);
    assertThat(result.jobs().get(0))
        .isEqualTo(
            new Job(
                "shared",
                10_000,
                888_000,
                Job.FOREVER,
                false,
                "",
                "LS",
                0,
                shared,
                Usage.NONE,
                Speeds.NONE,
                12_000,
                Gang.SINGLE,
                0,
                ""));
    assertThat(result.each(job -> job.request().devices()))
        .containsExactly(
            shared.devices(), List.of(DeviceRequest.whole(DeviceFilter.ANY, 8)), List.of());
    assertThat(result.warnings()).singleElement().asString().contains("left out 1 pod ");
    assertThat(result.told()).contains("2 pods were cut off");
  }

  @Test
  void aListWithoutTimesNeedsArrivalsAndADuration() {
    assertRefused(() -> trace(UNTIMED), "no column 'submit'", "arrivals");
    assertRefused(() -> trace(UNTIMED, "arrivals: {at: 0}"), "no column 'duration'", "rewrite");
    assertThat(
            trace(UNTIMED, "arrivals: {at: 0}, rewrite: {set: {duration: 1h}}").only().durationMs())
        .isEqualTo(Durations.HOUR);
  }

  @Test
  void refusesImpossibleRows() {
    assertRefused(
        () -> trace(TIMED.replace("40,50,40", "40,50,60")), ":5: deletion_time is before");
    assertRefused(() -> trace(TIMED.replace("1,370", "1,1370")), ":2: gpu_milli");
  }

  @Test
  void readsThePublishedDefaultList() {
    Result result = build("trace: " + published("default.csv"), 1);

    List<Long> seconds =
        result.jobs().stream().map(job -> job.durationMs() / 1000).sorted().toList();
    assertThat(seconds).hasSize(7255).startsWith(4L).endsWith(12_537_496L);
    assertThat(seconds.get(7255 / 2)).isEqualTo(616);
    assertThat(result.warnings()).singleElement().asString().contains("897 pods");
  }

  @Test
  void readsThePublishedListsWithModelsAndWithoutTimes() {
    Result withModels = build("trace: " + published("gpuspec33.csv.gz"), 1);
    Result untimed =
        build(
            "{trace: %s, arrivals: {rate: 1/m}, rewrite: {set: {duration: 1h}}}"
                .formatted(published("multigpu50.csv.gz")),
            1);

    assertThat(withModels.jobs().stream().flatMap(job -> job.request().devices().stream()))
        .anyMatch(cards -> cards.filter().models().contains("V100M16"));
    assertThat(untimed.jobs())
        .hasSize(9061)
        .filteredOn(job -> job.request().devices().isEmpty())
        .hasSize(1088);
  }

  private static Path published(String list) {
    String reference = System.getenv("XPUSIM_REFERENCE");
    assumeTrue(reference != null, "set XPUSIM_REFERENCE to a folder that holds the openb trace");
    return Path.of(reference, "openb", "openb_pod_list_" + list).toAbsolutePath();
  }
}
