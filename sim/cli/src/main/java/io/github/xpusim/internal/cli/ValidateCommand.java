package io.github.xpusim.internal.cli;

import io.github.xpusim.internal.formats.results.Manifest;
import io.github.xpusim.internal.formats.settings.Extensions;
import io.github.xpusim.internal.tools.validate.Validator;
import io.github.xpusim.internal.tools.validate.Verdict;
import io.github.xpusim.spi.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "validate",
    description =
        "Checks a scenario, or a file that one can name, and says what will be modelled and what ignored.")
final class ValidateCommand extends PluggableCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description =
          "A scenario, trace, node list, catalogue, Open OnDemand form, Helm values, device configuration or template tables.")
  List<Path> files = new ArrayList<>();

  @Mixin ReadingOptions reading = new ReadingOptions();

  @Override
  public Integer call() {
    Extensions extensions = Extensions.load();
    int code = Main.DONE;
    for (Path file : files) {
      try {
        Verdict verdict = Validator.check(file, reading.tree(), extensions);
        out().println(Messages.plain(file + " is valid, as " + verdict.kind()));
        verdict.facts().forEach(fact -> out().println("  " + Messages.plain(fact)));
        for (Manifest.Remark remark : verdict.remarks()) {
          if (Messages.isWarning(remark)) {
            err().println(Messages.line(remark));
          } else {
            out().println("  " + Messages.line(remark));
          }
        }
      } catch (InputException e) {
        code = Messages.failure(err(), e);
      }
    }
    return code;
  }
}
