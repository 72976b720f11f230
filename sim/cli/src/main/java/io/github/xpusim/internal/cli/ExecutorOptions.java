package io.github.xpusim.internal.cli;

import io.github.xpusim.internal.study.Executor;
import io.github.xpusim.internal.study.Threads;
import io.github.xpusim.spi.InputException;
import picocli.CommandLine.Option;

/** Where a command's simulations are made. */
final class ExecutorOptions {
  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "How many runs go at once. Default: one for each core.")
  int threads = Runtime.getRuntime().availableProcessors();

  void check() {
    if (threads < 1) {
      throw new InputException("--threads must be 1 or more");
    }
  }

  /** The caller closes it. */
  Executor open() {
    check();
    return new Threads(threads);
  }
}
