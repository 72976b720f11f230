package io.github.xpusim.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.xpusim.internal.formats.scenario.ScenarioReader;
import io.github.xpusim.internal.formats.settings.Extensions;
import io.github.xpusim.model.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormulaTest {
  private static final String QUEUE =
      """
      tasks = avg($PendingTasks.GetSample(5 * TimeInterval_Minute)); // up to {{limit}}
      $TargetDedicatedNodes = min(tasks / $TaskSlotsPerNode, {{maxNodes}});
      $NodeDeallocationOption = taskcompletion;
      """;

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Path pool(String keys, String scenario) throws IOException {
    return write(
        "pool.yaml",
        "pool_specification: {id: p, vm_size: Standard_F4, %s, autoscale: {scenario: {%s}}}"
            .formatted(keys, scenario));
  }

  @Test
  void evaluatesOnSteadyValuesAndWarnsThatANewPoolWouldFail() throws IOException {
    Invocation run =
        Invocation.of(
            "formula",
            write("f.txt", QUEUE),
            "--parameter",
            "maxNodes=25",
            "--set",
            "PendingTasks=10",
            "--set",
            "$TaskSlotsPerNode=4");

    assertThat(run.out().strip())
        .isEqualTo(
            "$TargetDedicatedNodes=2;$TargetLowPriorityNodes=0;$NodeDeallocationOption=taskcompletion;tasks=10");
    assertThat(run.err()).contains("f.txt:1: column 36", "A new pool has no samples");
    assertThat(run.code()).isZero();
  }

  @Test
  void aFailedEvaluationKeepsTheTargetsAndAnswersNo() throws IOException {
    Path state =
        write(
            "state.yaml",
            "variables: {$TargetDedicatedNodes: 3}\nsamples: {$PendingTasks: [4, 9, null]}");

    Invocation run =
        Invocation.of(
            "formula", write("f.txt", QUEUE), "--parameter", "maxNodes=25", "--state", state);

    assertThat(run.out()).startsWith("$TargetDedicatedNodes=3;");
    assertThat(run.err())
        .contains(
            "Line 1, Col 36: Insufficient data from data set: $PendingTasks wanted 70%, received 20%");
    assertThat(run.code()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "b = 2 % 3 | f.txt:2: column 7: there is no '%'",
        "b = max(1, 2 | f.txt:2: column 13: expected ',' or ')'",
        "b = {{n}} | f.txt:2: column 5: {{n}} has no value"
      })
  void aRefusedFormulaIsBadInputWithItsLineAndColumn(String second, String message)
      throws IOException {
    Invocation run = Invocation.of("formula", write("f.txt", "a = 1;\r\n" + second));

    assertThat(run.err()).contains(message);
    assertThat(run.code()).isEqualTo(2);
  }

  @Test
  void evaluatesAShipyardScenarioAtAGivenTime() throws IOException {
    Path pool = pool("vm_count: {dedicated: 1}", "name: workday, maximum_vm_count: {dedicated: 9}");

    assertThat(Invocation.of("formula", pool, "--time", "2026-01-05T17:59:59Z").out())
        .startsWith("$TargetDedicatedNodes=9;");
    assertThat(Invocation.of("formula", pool, "--time", "2026-01-05T18:00:00Z").out())
        .startsWith("$TargetDedicatedNodes=1;");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "$targetDedicatedNodes = 4 | did you mean $TargetDedicatedNodes?",
        "$TargetDedicatedNodes = 4 | so it is requeue",
        "$TargetDedicatedNodes = 1 ? 2 : sqrt(4) | unknown function 'sqrt'",
        "$TargetDedicatedNodes = $MemoryBytes | retired",
        "$TargetDedicatedNodes = time().weekday == 7 | never 7",
        "$TargetDedicatedNodes = $PendingTasks.GetSample(1) | needs a double, not a doubleVec"
      })
  void validateWarnsOfADoubtfulFormula(String formula, String warning) throws IOException {
    Invocation run = Invocation.of("validate", write("f.txt", formula));

    assertThat(run.err()).contains(warning);
    assertThat(run.code()).isZero();
  }

  @Test
  void validateIsSilentOnAPoolThatMeetsNoSurprise() throws IOException {
    Invocation run =
        Invocation.of(
            "validate",
            pool("vm_count: {}", "name: pending_tasks, maximum_vm_count: {dedicated: 9}"));

    assertThat(run.out())
        .contains("Standard_F4, 4 vCPUs", "every 15 min by scenario pending_tasks");
    assertThat(run.err()).isEmpty();
  }

  @Test
  void theTwelveRealPoolFilesLoad() throws IOException {
    String reference = System.getenv("XPUSIM_REFERENCE");
    assumeTrue(reference != null, "set XPUSIM_REFERENCE to the folder of reference data");
    List<String> sizes = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of(reference, "autoscale/pools"))) {
      for (Path file : files.filter(name -> name.toString().endsWith(".yaml")).sorted().toList()) {
        assertThat(Invocation.of("validate", file).out())
            .contains("is valid, as a Batch Shipyard pool");
        Path scenario =
            write("s.yaml", "cluster: {pools: {p: {shipyard: '" + file.toAbsolutePath() + "'}}}");
        List<Node> nodes =
            ScenarioReader.readCluster(scenario, List.of(), Extensions.load()).ownCluster();
        sizes.add(
            nodes.size() + "/" + nodes.stream().mapToInt(node -> node.devices().size()).sum());
      }
    }
    // Nodes and cards; the template's 24 are the most that it can grow to.
    assertThat(sizes)
        .containsExactly(
            "5/0", "2/8", "1/0", "1/1", "2/0", "2/8", "4/0", "1/1", "4/0", "0/0", "24/0", "2/4");
  }
}
