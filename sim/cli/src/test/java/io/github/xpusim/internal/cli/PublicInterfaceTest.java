package io.github.xpusim.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.xpusim.Xpusim;
import io.github.xpusim.model.Node;
import io.github.xpusim.spi.Allocator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Holds what plugins and scripts depend on to the snapshots in {@code docs/api}, so that no change
 * to it is an accident. With {@code -Dxpusim.renew} it rewrites them.
 */
class PublicInterfaceTest {
  @Test
  void theJavaApiIsAsRecorded() throws IOException, ClassNotFoundException {
    List<Class<?>> classes = new ArrayList<>(classesBeside(Xpusim.class, "study"));
    classes.addAll(classesBeside(Node.class, "core"));
    classes.addAll(classesBeside(Allocator.class, "core"));

    holdTo("java.txt", ApiListing.of(classes.stream()));
  }

  @Test
  void theCommandLineIsAsRecorded() throws IOException {
    holdTo("commands.txt", describe(Main.commandLine().getCommandSpec()));
  }

  private static void holdTo(String name, String current) throws IOException {
    Path snapshot = Invocation.CHECKOUT.resolve("docs/api").resolve(name);
    if (Boolean.getBoolean("xpusim.renew")) {
      Files.writeString(snapshot, current);
    }
    assertThat(snapshot)
        .as(
            "a line that goes or changes breaks users; if one was only added, run with -Dxpusim.renew")
        .hasContent(current);
  }

  private static List<Class<?>> classesBeside(Class<?> member, String module)
      throws IOException, ClassNotFoundException {
    String name = member.getPackageName();
    Path folder =
        Invocation.CHECKOUT.resolve("sim/" + module + "/src/main/java/" + name.replace('.', '/'));
    List<Class<?>> classes = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (String file : files.map(path -> path.getFileName().toString()).toList()) {
        if (file.matches("\\w+\\.java")) {
          classes.add(Class.forName(name + "." + file.replace(".java", "")));
        }
      }
    }
    return classes;
  }

  /** The command, and then its subcommands. */
  private static String describe(CommandSpec command) {
    StringBuilder text = new StringBuilder(command.qualifiedName() + "\n");
    command.positionalParameters().forEach(each -> text.append(line(each.paramLabel(), each)));
    command.options().stream()
        .filter(option -> command.parent() == null || !(option.usageHelp() || option.versionHelp()))
        .sorted(Comparator.comparing(OptionSpec::longestName))
        .forEach(option -> text.append(line(usage(option), option)));
    command.subcommands().values().stream()
        .map(CommandLine::getCommandSpec)
        .sorted(Comparator.comparing(CommandSpec::name))
        .forEach(each -> text.append('\n').append(describe(each)));
    return text.toString();
  }

  private static String usage(OptionSpec option) {
    return String.join(", ", option.names())
        + (option.arity().max() == 0 ? "" : " " + option.paramLabel())
        + (option.splitRegex().isEmpty() ? "" : option.splitRegex() + "...");
  }

  private static String line(String usage, ArgSpec argument) {
    return "  "
        + (argument.required() ? usage : "[" + usage + "]")
        + (argument.isMultiValue() ? "..." : "")
        + "\n";
  }
}
