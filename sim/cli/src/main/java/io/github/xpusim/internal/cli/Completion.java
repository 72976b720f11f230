package io.github.xpusim.internal.cli;

import picocli.AutoComplete;

/** Prints the shell's completion script, for the build to put in the archives. */
public final class Completion {
  private Completion() {}

  public static void main(String[] args) {
    System.out.print(AutoComplete.bash("xpusim", Main.commandLine()));
  }
}
