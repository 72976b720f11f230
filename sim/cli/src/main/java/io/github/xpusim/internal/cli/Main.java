package io.github.xpusim.internal.cli;

import io.github.xpusim.internal.study.Version;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command line. */
@Command(
    name = "xpusim",
    description = "Simulates accelerator clusters under the allocators that run in production.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.VersionLine.class,
    subcommands = {
      InitCommand.class,
      RunCommand.class,
      PlanCommand.class,
      ReportCommand.class,
      ExplainCommand.class,
      FitCommand.class,
      ValidateCommand.class,
      FormCommand.class,
      ListCommand.class,
      FormulaCommand.class,
      ConformCommand.class,
      TraceCommand.class
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {"0:done", "1:the answer is no, or a run failed", "2:bad input or usage"})
public final class Main {
  static final int DONE = 0;
  static final int NO = 1;
  static final int BAD_INPUT = 2;

  private Main() {}

  public static void main(String[] args) {
    System.setProperty("java.awt.headless", "true");
    System.exit(execute(utf8(System.out), utf8(System.err), args));
  }

  /** Runs one command, and gives its exit code. */
  static int execute(PrintWriter out, PrintWriter err, String... args) {
    try {
      return new CommandLine(new Main())
          .setOut(out)
          .setErr(err)
          .setExpandAtFiles(false)
          .setExecutionStrategy(PluggableCommand::execute)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setExecutionExceptionHandler(
              (failure, command, parsed) -> Messages.failure(err, failure))
          .execute(args);
    } catch (OutOfMemoryError e) {
      err.println(
          "error: out of memory; give Java more, as in JAVA_OPTS=-Xmx8g, or use fewer --threads");
      return NO;
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static PrintWriter utf8(OutputStream stream) {
    return new PrintWriter(stream, true, StandardCharsets.UTF_8);
  }

  static final class VersionLine implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"xpusim " + Version.get()};
    }
  }
}
