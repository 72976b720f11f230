package io.github.xpusim.spi;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value from a YAML or JSON file that knows where it stands: a mapping, a list, a scalar or
 * nothing. Each accessor throws an {@link InputException} with that place if the value is not of
 * the kind asked for. Immutable.
 */
public final class Tree {
  private static final Set<String> TRUE = Set.of("true", "yes", "on");
  private static final Set<String> FALSE = Set.of("false", "no", "off");

  private final Location location;
  private final String name;
  private final @Nullable String text;
  private final @Nullable List<Tree> items;
  private final @Nullable Map<String, Tree> entries;

  private final boolean quoted;

  private Tree(
      Location location,
      String name,
      @Nullable String text,
      @Nullable List<Tree> items,
      @Nullable Map<String, Tree> entries) {
    this(location, name, text, items, entries, false);
  }

  private Tree(
      Location location,
      String name,
      @Nullable String text,
      @Nullable List<Tree> items,
      @Nullable Map<String, Tree> entries,
      boolean quoted) {
    this.quoted = quoted;
    this.location = location;
    this.name = name;
    this.text = text;
    this.items = items;
    this.entries = entries;
  }

  /** A null, or a key that is not there. */
  public static Tree absent(Location location, String name) {
    return new Tree(location, name, null, null, null);
  }

  public static Tree scalar(Location location, String name, String text) {
    return new Tree(location, name, text, null, null);
  }

  /** A scalar that its file marks as text, such as {@code "2"}. */
  public static Tree quoted(Location location, String name, String text) {
    return new Tree(location, name, text, null, null, true);
  }

  public static Tree list(Location location, String name, List<Tree> items) {
    return new Tree(location, name, null, List.copyOf(items), null);
  }

  public static Tree mapping(Location location, String name, Map<String, Tree> entries) {
    return new Tree(
        location, name, null, null, Collections.unmodifiableMap(new LinkedHashMap<>(entries)));
  }

  public Location location() {
    return location;
  }

  /** The key that it stands under; empty at the top of a file. */
  public String name() {
    return name;
  }

  public boolean isAbsent() {
    return text == null && items == null && entries == null;
  }

  public boolean isScalar() {
    return text != null;
  }

  /**
   * Whether its file marks this scalar as text. That matters only to a reader that must be as
   * strict as another program; the accessors ignore it.
   */
  public boolean isQuoted() {
    return quoted;
  }

  public boolean isList() {
    return items != null;
  }

  public boolean isMapping() {
    return entries != null;
  }

  /** The value under these keys, one inside the other; absent if any of them is. */
  public Tree get(String... keys) {
    Tree tree = this;
    for (String key : keys) {
      Tree child = tree.entries().get(key);
      tree = child != null ? child : absent(tree.location, key);
    }
    return tree;
  }

  /** A mapping's entries in file order; none if it is absent. */
  public Map<String, Tree> entries() {
    if (entries == null && !isAbsent()) {
      throw expected("keys with values, such as {key: value}");
    }
    return entries != null ? entries : Map.of();
  }

  /** A list's items; none if it is absent. */
  public List<Tree> items() {
    if (items == null && !isAbsent()) {
      throw expected("a list, such as [a, b]");
    }
    return items != null ? items : List.of();
  }

  /** A scalar as it was written, so a number keeps its digits. */
  public String text() {
    if (text == null) {
      throw expected("a single value");
    }
    if (text.indexOf('\uFFFD') >= 0) {
      // The value is not shown, as it may be a credential.
      throw error("it has bytes that are not UTF-8; save the file as UTF-8");
    }
    return text;
  }

  public int integer() {
    try {
      return new BigDecimal(text().strip()).intValueExact();
    } catch (NumberFormatException | ArithmeticException e) {
      throw expected("a whole number");
    }
  }

  public double number() {
    try {
      double number = new BigDecimal(text().strip()).doubleValue();
      if (Double.isInfinite(number)) {
        throw expected("a smaller number");
      }
      return number;
    } catch (NumberFormatException e) {
      throw expected("a number");
    }
  }

  /** Also takes YAML 1.1's yes, no, on and off. */
  public boolean bool() {
    String word = text().toLowerCase(Locale.ROOT);
    if (!TRUE.contains(word) && !FALSE.contains(word)) {
      throw expected("true or false");
    }
    return TRUE.contains(word);
  }

  /** The scalar as read by {@code parser}, whose errors are given this place. */
  public <T> T parse(Function<String, T> parser) {
    try {
      return parser.apply(text());
    } catch (InputException e) {
      throw e.at(location, name);
    }
  }

  /** An error about this value, to throw. */
  public InputException error(String problem) {
    return new InputException(problem).at(location, name);
  }

  private InputException expected(String what) {
    String found =
        isList() ? "a list" : isMapping() ? "keys" : text != null ? "'" + text + "'" : "nothing";
    return error("expected " + what + ", but found " + found);
  }
}
