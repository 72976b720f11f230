package io.github.xpusim.internal.policies.ondemand;

import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Names with {@code *} for any text and {@code ?} for any character. */
public final class Glob {
  private Glob() {}

  static boolean isPattern(String text) {
    return text.contains("*") || text.contains("?");
  }

  public static Predicate<String> of(String glob) {
    String regex = Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q");
    return Pattern.compile(regex, Pattern.DOTALL).asMatchPredicate();
  }
}
