package io.github.xpusim.internal.formats.conf;

import io.github.xpusim.internal.formats.io.InputFiles;
import io.github.xpusim.internal.policies.cloudscheduler.cloud.CloudKeys;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Location;
import io.github.xpusim.spi.Tree;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code cloud_resources.conf} into a tree of sections and keys. Credentials are dropped
 * here: the tree has values only for {@link CloudKeys#READ}, and an empty one for any other key.
 */
public final class ConfFile {

  private static final int MOST_EXPANDED = 1 << 16;
  private static final int MOST_LEVELS = 10;
  private static final Pattern REFERENCE = Pattern.compile("%\\((?:([^)%]*+)\\)s)?");

  /** Part of a key or a token that was pasted on a line of its own looks like none of these. */
  private static final Pattern KEY =
      Pattern.compile("[a-z_]{1,32}[0-9]?|[A-Z_]{1,32}|[A-Z][a-z_]{1,31}");

  private static final Pattern OWN_LINE = Pattern.compile("[:=#;]");

  private final String cloud;
  private final Map<String, ConfSyntax.ConfEntry> entries;

  private ConfFile(String cloud, Map<String, ConfSyntax.ConfEntry> entries) {
    this.cloud = cloud;
    this.entries = entries;
  }

  /** Whether its first line that is no comment opens a section, whatever the file is called. */
  public static boolean opensWithASection(InputFiles files, Path file) {
    return files.firstLines(file, ConfSyntax::counts, 1).stream()
        .anyMatch(ConfSyntax::isSectionLine);
  }

  public static Tree load(InputFiles files, Path file) {
    return parse(files.text(file), line -> new Location(file.toString(), line));
  }

  /**
   * The same from the file's text.
   *
   * @param placeOfLine is given 0 for the whole file
   */
  public static Tree parse(String text, LongFunction<Location> placeOfLine) {
    Map<String, ConfSyntax.ConfSection> sections = ConfSyntax.parse(text, placeOfLine);
    ConfSyntax.ConfSection defaults = sections.remove(ConfSyntax.DEFAULTS);
    Map<String, Tree> clouds = new LinkedHashMap<>();
    sections.forEach(
        (name, section) -> {
          Map<String, ConfSyntax.ConfEntry> entries = new LinkedHashMap<>(section.entries());
          if (defaults != null) {
            defaults.entries().forEach(entries::putIfAbsent);
          }
          clouds.put(
              name, Tree.mapping(section.location(), name, new ConfFile(name, entries).kept()));
        });
    return Tree.mapping(placeOfLine.apply(0), "", clouds);
  }

  private Map<String, Tree> kept() {
    Map<String, Tree> kept = new LinkedHashMap<>();
    entries.forEach(
        (key, entry) -> {
          boolean read = CloudKeys.READ.contains(key);
          String name =
              CloudKeys.isKnown(key) || KEY.matcher(entry.key()).matches()
                  ? key
                  : "(on line " + entry.location().line() + ")";
          kept.put(name, Tree.scalar(entry.location(), name, read ? expanded(key, entry) : ""));
        });
    return kept;
  }

  private String expanded(String key, ConfSyntax.ConfEntry entry) {
    String value = written(entry);
    for (int level = 0; value.contains("%("); level++) {
      if (level == MOST_LEVELS) {
        throw error(key, entry, "has %(key)s references that go round in a circle, or too deep");
      }
      StringBuilder next = new StringBuilder();
      Matcher reference = REFERENCE.matcher(value);
      while (reference.find()) {
        reference.appendReplacement(next, "");
        next.append(referred(reference.group(1), key, entry));
        if (next.length() > MOST_EXPANDED) {
          throw error(key, entry, "grows too long as its %(key)s references are expanded");
        }
      }
      value = reference.appendTail(next).toString();
    }
    return value;
  }

  private String referred(@Nullable String reference, String key, ConfSyntax.ConfEntry from) {
    String name = reference == null ? null : reference.toLowerCase(Locale.ROOT);
    ConfSyntax.ConfEntry target = entries.get(name);
    if (target == null) {
      throw error(key, from, "has a '%(' that is not %(key)s for a key of this cloud");
    }
    if (CloudKeys.SECRET.contains(name)) {
      throw error(key, from, "refers to " + name + ", whose value xpusim never reads");
    }
    return written(target);
  }

  /**
   * An indented key or comment joins the value above it and makes it invalid. Its text is dropped,
   * since it may be a credential.
   */
  private static String written(ConfSyntax.ConfEntry entry) {
    StringJoiner value = new StringJoiner("\n").add(entry.lines().get(0));
    entry.lines().stream()
        .skip(1)
        .forEach(line -> value.add(OWN_LINE.matcher(line).find() ? "(indented line)" : line));
    return value.toString();
  }

  private InputException error(String key, ConfSyntax.ConfEntry entry, String problem) {
    return new InputException(
        entry.location(), "[" + cloud + "] " + key + " " + problem + "; write the value itself");
  }
}
