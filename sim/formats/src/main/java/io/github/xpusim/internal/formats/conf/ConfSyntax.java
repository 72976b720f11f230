package io.github.xpusim.internal.formats.conf;

import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The syntax of Python 2's ConfigParser (cloud-scheduler.md, section 1). Any line may hold a
 * credential, so an error gives its number and never its text.
 */
final class ConfSyntax {
  static final String DEFAULTS = "DEFAULT";

  private static final Pattern COMMENT = Pattern.compile("[#;]|(?i:rem)(?:\\s|$)");
  private static final Pattern HEADER = Pattern.compile("\\[([^]]++)]");
  private static final Pattern PAIR = Pattern.compile("(?s)([^:=]++)[:=](.*)");

  /**
   * A key's value as written.
   *
   * @param key as written, in its own case
   * @param lines the value's own line, then those that continue it
   */
  record ConfEntry(Location location, String key, List<String> lines) {}

  /** Its entries are by key, in lower case. */
  record ConfSection(Location location, Map<String, ConfEntry> entries) {}

  private final Map<String, ConfSection> sections = new LinkedHashMap<>();
  private @Nullable ConfSection section;
  private @Nullable ConfEntry entry;

  private ConfSyntax() {}

  /** The sections by name, in file order. */
  static Map<String, ConfSection> parse(String text, LongFunction<Location> placeOfLine) {
    ConfSyntax syntax = new ConfSyntax();
    long number = 0;
    for (String line : text.lines().toList()) {
      number++;
      if (counts(line)) {
        syntax.read(line, placeOfLine.apply(number));
      }
    }
    return syntax.sections;
  }

  /** A list in JSON or YAML also opens with a bracket, but has commas, colons or quotes in it. */
  static boolean isSectionLine(String line) {
    return line.strip().matches("\\[[^],:\"{]++]\\s*+(?:[#;].*)?");
  }

  static boolean counts(String line) {
    return !line.isBlank() && !COMMENT.matcher(line).lookingAt();
  }

  private void read(String line, Location place) {
    if (Character.isWhitespace(line.charAt(0))) {
      if (entry == null) {
        throw new InputException(
            place, "an indented line continues a value, and there is none; remove the indentation");
      }
      entry.lines().add(line.strip());
      return;
    }
    Matcher header = HEADER.matcher(line);
    if (header.lookingAt()) {
      section =
          sections.computeIfAbsent(
              header.group(1), name -> new ConfSection(place, new LinkedHashMap<>()));
      entry = null;
      return;
    }
    Matcher pair = PAIR.matcher(line);
    if (!pair.matches()) {
      throw new InputException(
          place, "expected '[cloud name]' or 'key: value'; start a comment with '#'");
    }
    if (section == null) {
      throw new InputException(place, "a key comes before any cloud; put '[cloud name]' above it");
    }
    String key = pair.group(1).strip();
    entry = new ConfEntry(place, key, new ArrayList<>(List.of(value(pair.group(2).strip()))));
    section.entries().put(key.toLowerCase(Locale.ROOT), entry);
  }

  /** Quirk: only the first semicolon can start a comment, and {@code #} never does. */
  private static String value(String text) {
    int semicolon = text.indexOf(';');
    String value =
        semicolon > 0 && Character.isWhitespace(text.charAt(semicolon - 1))
            ? text.substring(0, semicolon).strip()
            : text;
    return value.equals("\"\"") ? "" : value;
  }
}
