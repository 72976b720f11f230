package io.github.xpusim.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The outcome of a scenario under {@code scenarios/}. It is run once, however many tests read it.
 */
record Example(String command, Path results, String printed) {
  static final Path FOLDER = Invocation.CHECKOUT.resolve("scenarios");

  /** These take long, and one seed shows their answer. */
  private static final Set<String> ONE_SEED =
      Set.of(
          "bursting",
          "jupyter-portal",
          "retiring-nodes",
          "several-clouds",
          "starvation",
          "two-teams");

  private static final Set<String> WITH_REPORT = Set.of("nodes-saved", "packing");
  private static final Map<String, Example> DONE = new ConcurrentHashMap<>();

  static Path file(String name) {
    return FOLDER.resolve(name + ".yaml");
  }

  static Example named(String name) {
    return DONE.computeIfAbsent(name, Example::run);
  }

  private static Example run(String name) {
    String command = contentOf(file(name).toFile()).contains("\nplan:") ? "plan" : "run";
    Path results = Invocation.CHECKOUT.resolve("sim/cli/target/examples").resolve(name);
    List<Object> words = new ArrayList<>(List.of(command, file(name), "--out", results));
    if (ONE_SEED.contains(name)) {
      words.addAll(List.of("--set", "seeds=1"));
    }
    if (!WITH_REPORT.contains(name)) {
      words.add("--no-report");
    }
    Invocation run = Invocation.of(words.toArray());
    assertThat(run.code()).as(run.err()).isZero();
    return new Example(command, results, run.out());
  }
}
