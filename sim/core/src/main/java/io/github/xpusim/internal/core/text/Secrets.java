package io.github.xpusim.internal.core.text;

import io.github.xpusim.spi.Tree;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Recognises credentials by their form. Readers keep only what they model, so this is the second
 * line of defence: for what users write into a scenario or onto the command line.
 */
public final class Secrets {
  public static final String WITHHELD = "withheld";

  private static final String WORD =
      "(?:password|passwd|passphrase|secret|token|credentials?|signature|(?:api|access|secret|private|account)[_-]?key)";
  private static final Pattern NAME = Pattern.compile("(?i)" + WORD + "(?:[_-]?(?:id|data))?$");

  /** An address that was taken for a path has lost a slash. */
  private static final Pattern LOGIN = Pattern.compile("(?<=[a-z0-9]{2})(://?)[^\\s/]{1,2000}@");

  private static final Pattern ASSIGNED =
      Pattern.compile("(?i)((?:" + WORD + "|[?&]sig)=)[^\\s'\"&]*[^\\s'\"&;,]");

  private Secrets() {}

  /** Whether a key of this name holds one. */
  public static boolean isName(String key) {
    return NAME.matcher(key).find();
  }

  /** The text without the user and password of any address in it. */
  public static String withoutLogins(String text) {
    return text.contains(":/") ? LOGIN.matcher(text).replaceAll("$1" + WITHHELD + "@") : text;
  }

  /** The same, and without the value in {@code token=...} and the like. */
  public static String without(String text) {
    String rest = withoutLogins(text);
    return rest.contains("=") ? ASSIGNED.matcher(rest).replaceAll("$1" + WITHHELD) : rest;
  }

  /** The tree without what {@link #without(String)} removes, nor the values of such keys. */
  public static Tree without(Tree tree) {
    if (tree.isMapping()) {
      Map<String, Tree> entries = new LinkedHashMap<>();
      tree.entries()
          .forEach(
              (key, entry) ->
                  entries.put(
                      key,
                      entry.isScalar() && isName(key)
                          ? Tree.scalar(entry.location(), key, WITHHELD)
                          : without(entry)));
      return Tree.mapping(tree.location(), tree.name(), entries);
    }
    if (tree.isList()) {
      return Tree.list(
          tree.location(), tree.name(), tree.items().stream().map(Secrets::without).toList());
    }
    return tree.isScalar() ? Tree.scalar(tree.location(), tree.name(), without(tree.text())) : tree;
  }
}
