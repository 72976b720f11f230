package io.github.xpusim.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Input that would otherwise be taken for something else, or passed over in silence. */
class DoubtfulInputTest {
  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private String validate(String name, String text) throws IOException {
    Invocation validate = Invocation.of("validate", write(name, text));
    return validate.out() + validate.err();
  }

  @Test
  void aCarriageReturnEndsAFormulasComment() throws IOException {
    Path formula =
        write("f.txt", "$TargetDedicatedNodes = 1; // first\r$TargetDedicatedNodes = 3;\r");

    assertThat(Invocation.of("formula", formula).out()).startsWith("$TargetDedicatedNodes=3;");
  }

  @Test
  void wholeDayNumbersAreDoubtedAndRoundSecondsAreNot() throws IOException {
    assertThat(validate("days.csv", "submit,duration\n46023,100\n46027,100\n"))
        .contains("day numbers");
    assertThat(validate("hours.csv", "submit,duration\n43200,100\n46800,100\n"))
        .doesNotContain("day numbers");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"n01 gpu:a100:4 idle\nn02 gpu:a100:4 mixed\n", "28|n01|ib,p100\n28|n02|ib\n"})
  void anSinfoListingWithoutAHeaderIsAskedForItsColumns(String listing) throws IOException {
    assertThat(validate("nodes.txt", listing))
        .contains("nodes.txt:1: this looks like an sinfo listing without a header");
  }

  @Test
  void skippingBadRowsOfASlurmConfIsSaidToDoNothing() throws IOException {
    write("slurm.conf", "NodeName=n1 CPUs=4\n");
    write("jobs.csv", "submit,duration\n0,1\n");

    assertThat(
            validate(
                "s.yaml",
                "cluster: {inventory: {file: slurm.conf, on_bad_rows: skip}}\nworkload: {trace: jobs.csv}"))
        .contains("cluster.inventory.on_bad_rows has no effect");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aGangNeedsAShipyardPoolWhoseNodesCommunicate(boolean enabled) throws IOException {
    String pool =
        Files.readString(Invocation.CHECKOUT.resolve("scenarios/files/shipyard-pool.yaml"));
    write("pool.yaml", pool + "  inter_node_communication_enabled: " + enabled);
    write("jobs.csv", "submit,duration,replicas\n0,1,2\n");

    String said =
        validate(
            "s.yaml", "cluster: {pools: {p: {shipyard: pool.yaml}}}\nworkload: {trace: jobs.csv}");

    assertThat(said).contains("is valid");
    assertThat(said.contains("multi-node task")).isEqualTo(!enabled);
  }
}
