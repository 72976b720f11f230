package io.github.xpusim.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveClusterTest {
  private static final Path DUMP = Invocation.CHECKOUT.resolve("scenarios/files/cluster-dump.yaml");

  @TempDir Path folder;

  @Test
  void validateSummarisesADump() {
    Invocation validate = Invocation.of("validate", DUMP);

    assertThat(validate.code()).as(validate.err()).isZero();
    assertThat(validate.out() + validate.err())
        .contains(
            "a kubectl dump", "5 nodes, 16 cards", "16 x A10", "6 pods", "1 pending", "cordoned");
  }

  @Test
  void theManualsOverridesApplyToTheExample() throws IOException {
    Matcher example =
        Pattern.compile("(?s)```yaml\n(cluster:\n  inventory: cluster.yaml\n  overrides:.*?)```")
            .matcher(Files.readString(Invocation.CHECKOUT.resolve("docs/kubernetes.md")));
    assertThat(example.find()).isTrue();
    Files.copy(DUMP, folder.resolve("cluster.yaml"));
    Files.writeString(folder.resolve("jobs.csv"), "submit,duration,devices\n0,60,1\n");
    Path scenario =
        Files.writeString(
            folder.resolve("scenario.yaml"), example.group(1) + "workload: {trace: jobs.csv}\n");

    Invocation validate = Invocation.of("validate", scenario);

    assertThat(validate.code()).as(validate.err()).isZero();
    assertThat(validate.out() + validate.err())
        .contains("pool old: 2 nodes")
        .doesNotContain("matches no node", "cordoned");
  }
}
