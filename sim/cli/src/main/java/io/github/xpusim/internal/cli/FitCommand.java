package io.github.xpusim.internal.cli;

import io.github.xpusim.internal.formats.settings.Extensions;
import io.github.xpusim.internal.tools.fit.Fitting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "fit",
    description =
        "Says where these pods would land now, or why they would not, and how many more would fit.")
final class FitCommand extends PluggableCommand {
  @Parameters(
      index = "0",
      paramLabel = "SCENARIO",
      description = "A scenario; it needs no workload.")
  Path scenario = Path.of("");

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "MANIFEST",
      description = "Pods, Deployments, StatefulSets, Jobs or Volcano Jobs.")
  List<Path> manifests = new ArrayList<>();

  @Option(
      names = "--policy",
      paramLabel = "NAME",
      description = "Only this policy. Default: each in turn.")
  @Nullable String policy;

  @Option(
      names = "--set",
      paramLabel = "PATH=VALUE",
      description = "Changes a value of the scenario, as for run.")
  List<String> assignments = new ArrayList<>();

  @Override
  public Integer call() {
    Fitting fitting = Fitting.of(scenario, assignments, policy, manifests, Extensions.load());
    fitting.warnings().forEach(warning -> err().println("warning: " + Messages.plain(warning)));
    fitting.lines().stream().map(Messages::plain).forEach(out()::println);
    return fitting.allFit() ? Main.DONE : Main.NO;
  }
}
