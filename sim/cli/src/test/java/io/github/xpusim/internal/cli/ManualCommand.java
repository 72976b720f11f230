package io.github.xpusim.internal.cli;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An {@code xpusim} line of a fenced block. Those of {@code bin/xpusim} are left to {@link
 * ArchiveTest}.
 *
 * @param runnable false if a comment says what it "needs"
 * @param redirect the file after a {@code >}
 * @param output what the block shows below it, if it stands behind a prompt
 */
record ManualCommand(
    List<String> words, boolean runnable, @Nullable String redirect, @Nullable String output) {
  private static final Pattern LINE =
      Pattern.compile(
          "(?m)^ *(\\$ )?(?:exec |\\w+=\"[^\"]*\" )?(?:\\./)?xpusim (.*?)(?: > (\\S+))?(?: +# (.*))?$");
  private static final Pattern WORD = Pattern.compile("'[^']*'|\"[^\"]*\"|\\S+");

  static List<ManualCommand> in(ManualPage.Block block) {
    String text = block.text().replace("\\\n", "");
    return LINE.matcher(text)
        .results()
        .map(
            line ->
                new ManualCommand(
                    WORD.matcher(line.group(2)).results().map(ManualCommand::unquoted).toList(),
                    line.group(4) == null || !line.group(4).startsWith("needs "),
                    line.group(3),
                    line.group(1) == null ? null : text.substring(line.end()).strip()))
        .toList();
  }

  /** The shell's variables are all counts or indices, so 1 will do for them. */
  private static String unquoted(MatchResult word) {
    return word.group().replaceFirst("^(['\"])(.*)\\1$", "$2").replaceAll("\\$\\w+", "1");
  }

  @Override
  public String toString() {
    return "xpusim " + String.join(" ", words);
  }
}
