package io.github.xpusim.internal.tools.fit;

import io.github.xpusim.internal.core.engine.DryRun;
import io.github.xpusim.internal.core.text.NoteBook;
import io.github.xpusim.internal.core.text.Suggestions;
import io.github.xpusim.internal.formats.manifest.Deployed;
import io.github.xpusim.internal.formats.manifest.Manifests;
import io.github.xpusim.internal.formats.scenario.Configuration;
import io.github.xpusim.internal.formats.scenario.Scenario;
import io.github.xpusim.internal.formats.scenario.ScenarioReader;
import io.github.xpusim.internal.formats.settings.Extensions;
import io.github.xpusim.internal.formats.trace.Vocabulary;
import io.github.xpusim.internal.study.DryRuns;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The answer for some manifests on a scenario's cluster.
 *
 * @param allFit whether every pod would be placed, under every policy
 */
public record Fitting(List<String> lines, List<String> warnings, boolean allFit) {

  /**
   * Places the pods in order, as if they were applied together, under each policy.
   *
   * @param policy the only policy to try; null for all
   */
  public static Fitting of(
      Path file,
      List<String> assignments,
      @Nullable String policy,
      List<Path> manifests,
      Extensions extensions) {
    Scenario scenario = ScenarioReader.readCluster(file, assignments, extensions);
    if (policy != null && !scenario.policies().contains(policy)) {
      throw new InputException(Suggestions.unknown("policy", policy, scenario.policies()));
    }
    NoteBook notes = new NoteBook();
    List<Deployed> pods = new ArrayList<>();
    manifests.forEach(
        manifest ->
            pods.addAll(
                Manifests.read(manifest, scenario.dialects(), scenario.knownModels(), notes)));
    List<String> lines = new ArrayList<>(notes.texts(NoteBook.Kind.INFORMATION));
    boolean allFit = true;
    for (Configuration configuration : scenario.configurations()) {
      if (policy == null || policy.equals(configuration.policy())) {
        configuration.notes().stream()
            .filter(note -> note.kind() == NoteBook.Kind.WARNING)
            .forEach(notes::add);
        configuration.cluster().standingNote("This dry run").ifPresent(notes::warn);
        Configuration standing = configuration.standing();
        List<Request> requests = pods.stream().map(Deployed::request).toList();
        DryRun now = DryRuns.of(scenario, standing, requests);
        Set<String> present = standing.nodes().stream().map(Node::name).collect(Collectors.toSet());
        if (!standing.provisions().scaled().isEmpty()
            && standing.spec().cluster().clouds() != null) {
          notes.warn(
              "On a cloud, this dry run gives each pod a VM slot, and does not use up the cloud's memory or storage, so fewer may fit.");
        }
        Trial trial =
            new Trial(
                now,
                new Trial.Growth(
                    present.size() == configuration.nodes().size()
                        ? now
                        : DryRuns.of(scenario, configuration, requests),
                    node -> !present.contains(node.name())),
                new Vocabulary(scenario.dialects()),
                lines,
                notes);
        trial.introduce(standing);
        allFit &= trial.apply(pods);
      }
    }
    return new Fitting(lines, notes.texts(NoteBook.Kind.WARNING), allFit);
  }
}
