package io.github.xpusim.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FitTest {
  private static final String CLUSTER =
      """
      cluster:
        pools:
          t4: {count: 2, cpu: 8, devices: [{model: T4, count: 2}]}
          small: {cpu: 1, devices: [{model: T4}]}
          npu: {devices: [{model: Ascend310P}]}
      policies: {today: {allocator: hami-2.5}}
      """;

  @TempDir Path folder;

  private Invocation fit(String manifest) throws IOException {
    return Invocation.of(
        "fit",
        Files.writeString(folder.resolve("s.yaml"), CLUSTER),
        Files.writeString(folder.resolve("m.yaml"), manifest));
  }

  private static String deployment(String name, int replicas, String limits) {
    return "kind: Deployment\nmetadata: {name: %s}\nspec: {replicas: %s, template: {spec: {containers: [{resources: {limits: {%s}}}]}}}\n"
        .formatted(name, replicas, limits);
  }

  @Test
  void showsWherePodsLandAndHowManyMoreFit() throws IOException {
    Invocation fit = fit(deployment("web", 2, "cpu: 2, nvidia.com/gpumem: 7000"));

    assertThat(fit.code()).isZero();
    assertThat(fit.out())
        .contains("Pod 1 fits on t4-0, card 1", "Pod 2 fits on t4-0, card 0", "  6 more would fit.")
        .containsPattern("After defaults.*7000 MiB");
  }

  @Test
  void laterPodsMeetTheEarlierOnesAndEachNodeGivesAReason() throws IOException {
    Invocation fit =
        fit(
            deployment("first", 3, "cpu: 2, nvidia.com/gpu: 1")
                + "---\n"
                + deployment("second", 2, "cpu: 2, nvidia.com/gpu: 1"));

    assertThat(fit.code()).isEqualTo(1);
    assertThat(fit.out())
        .contains(
            "1 of its 2 pods would stay pending.",
            "Of 4 nodes:",
            "1  the node has too little CPU free (small-0)")
        .containsPattern("2  .* \\(t4-0, t4-1\\)")
        .containsPattern("1  .*another vendor's.* \\(npu-0\\)");
  }

  @Test
  void aGangThatDoesNotFitHoldsNothing() throws IOException {
    String task =
        "{name: %s, replicas: 3, template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}}}";
    String gang =
        "apiVersion: batch.volcano.sh/v1alpha1\nkind: Job\nmetadata: {name: g}\nspec: {tasks: [%s, %s]}\n"
            .formatted(task.formatted("a"), task.formatted("b"));

    assertThat(fit(gang + "---\n" + deployment("after", 1, "nvidia.com/gpu: 1")).out())
        .contains("The job needs 6 pods at once and has room for 5")
        .endsWith("  4 more would fit." + System.lineSeparator());
  }

  @Test
  void tellsOfRejectionAndOfLikelyMistakes() throws IOException {
    assertThat(
            fit(deployment(
                    "big", 1, "huawei.com/Ascend310P: 1, huawei.com/Ascend310P-memory: 99999"))
                .out())
        .contains("It would be rejected: ");
    assertThat(fit(deployment("gi", 1, "nvidia.com/gpumem: 4Gi")).err())
        .contains("m.yaml:3", "4Gi");
    Invocation typo = fit(deployment("typo", 1, "nvidia.com/gpus: 1"));
    assertThat(typo.err()).contains("did you mean 'nvidia.com/gpu'");
    assertThat(typo.out()).contains("would stay pending for ever");
  }
}
