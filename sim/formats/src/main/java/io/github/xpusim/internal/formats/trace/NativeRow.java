package io.github.xpusim.internal.formats.trace;

import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Location;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A job while it is still text, so that a rewrite can change any of it. */
public final class NativeRow {
  private final Location location;
  private final Map<Column, String> labels;
  private final String[] cells = new String[Column.ALL.size()];
  private @Nullable Location rewrittenAt;

  /**
   * Starts with every cell empty.
   *
   * @param labels what the user's file calls the columns, where errors should say so
   */
  public NativeRow(Location location, Map<Column, String> labels) {
    this.location = location;
    this.labels = labels;
    Arrays.fill(cells, "");
  }

  public Location location() {
    return location;
  }

  /** The cell; empty if it is not given. */
  public String get(Column column) {
    return cells[column.index()];
  }

  public boolean has(Column column) {
    return !get(column).isEmpty();
  }

  public void set(Column column, String cell) {
    cells[column.index()] = cell;
  }

  /** From now on errors also point at this rule, as the row is no longer what the file says. */
  public void rewrittenBy(Location rule) {
    rewrittenAt = rule;
  }

  /** The cell as read by {@code parser}, whose errors are given this place. */
  public <T> T parse(Column column, Function<String, T> parser) {
    try {
      return parser.apply(get(column));
    } catch (InputException e) {
      throw located(column, e);
    }
  }

  /** As {@link #parse(Column, Function)}, but an empty cell gives {@code otherwise}. */
  public <T> T parse(Column column, Function<String, T> parser, T otherwise) {
    return has(column) ? parse(column, parser) : otherwise;
  }

  /** An error about this cell, to throw. */
  public InputException error(Column column, String problem) {
    return located(column, new InputException(problem));
  }

  private InputException located(Column column, InputException problem) {
    InputException placed = problem.at(location, labels.getOrDefault(column, column.word()));
    return rewrittenAt == null
        ? placed
        : new InputException(rewrittenAt, "after this rewrite, " + placed.getMessage());
  }
}
