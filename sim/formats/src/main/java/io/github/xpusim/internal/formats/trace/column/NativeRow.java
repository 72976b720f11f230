package io.github.xpusim.internal.formats.trace.column;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Location;
import java.time.ZoneId;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A job while it is still text, so that a rewrite can change any of it. Its id and its times are
 * its own. Its other cells are its template, which many rows have in common.
 */
public final class NativeRow {
  public static final Set<Column> OWN_COLUMNS =
      Set.of(
          Column.ID,
          Column.SUBMIT,
          Column.DURATION,
          Column.RECORDED_START,
          Column.UNTIL,
          Column.ACTIVE_FOR);
  private static final long OWN = OWN_COLUMNS.stream().mapToLong(Column::bit).sum();

  private static final @Nullable String[] NO_CELLS = {};

  private final Location location;
  private final Map<Column, String> labels;
  private String id = "";

  /** The other cells that have been set, by column. Most restored rows have none. */
  private @Nullable String[] cells = NO_CELLS;

  /** The cells that it was restored with. */
  private @Nullable RowCells stored;

  /** The columns that are not empty, each as its {@link Column#bit}. */
  private long given;

  /** The parsed times. A restored row has them in place of their cells. */
  private long durationMs = -1;

  private @Nullable Timestamp submit;
  private @Nullable Timestamp recordedStart;
  private @Nullable RowCells template;
  private @Nullable Location rewrittenAt;
  private boolean changed;

  /**
   * Starts with every cell empty.
   *
   * @param labels what the user's file calls the columns, where errors should say so
   */
  public NativeRow(Location location, Map<Column, String> labels) {
    this.location = location;
    this.labels = labels;
  }

  public Location location() {
    return location;
  }

  /** The cell; empty if it is not given. */
  public String get(Column column) {
    if (!has(column)) {
      return "";
    }
    String cell = text(column);
    if (cell != null) {
      return cell;
    }
    return column == Column.DURATION
        ? Durations.seconds(durationMs)
        : requireNonNull(parsed(column)).cell();
  }

  /** Of a cell that is given; null if only its parsed time is kept. */
  private @Nullable String text(Column column) {
    if (column == Column.ID) {
      return id;
    }
    String cell = cells.length == 0 ? null : cells[column.index()];
    return cell != null || stored == null ? cell : stored.get(column);
  }

  public boolean has(Column column) {
    return (given & column.bit()) != 0;
  }

  /** Whether it says how long it is wanted or used. */
  public boolean hasLifetime() {
    return has(Column.UNTIL) || has(Column.ACTIVE_FOR);
  }

  public void set(Column column, String cell) {
    if (column == Column.ID) {
      id = cell;
    } else {
      cells = cells.length == 0 ? new String[Column.ALL.size()] : cells;
      cells[column.index()] = cell;
    }
    given = cell.isEmpty() ? given & ~column.bit() : given | column.bit();
    if ((column.bit() & OWN) == 0) {
      template = null;
    }
    changed |= column != Column.ID;
    remember(column, null);
  }

  /** The duration in milliseconds, or {@code Job.FOREVER}. */
  public long duration() {
    boolean restored = has(Column.DURATION) && text(Column.DURATION) == null;
    return restored ? durationMs : parse(Column.DURATION, CellReader::duration);
  }

  /** The time in {@code submit} or {@code recorded_start}. Its cell is parsed only once. */
  public Timestamp timestamp(Column column, ZoneId zone) {
    Timestamp timestamp = parsed(column);
    if (timestamp == null) {
      timestamp = parse(column, cell -> Timestamp.parse(cell, zone));
      remember(column, timestamp);
    }
    return timestamp;
  }

  private @Nullable Timestamp parsed(Column column) {
    return column == Column.SUBMIT ? submit : recordedStart;
  }

  private void remember(Column column, @Nullable Timestamp timestamp) {
    if (column == Column.SUBMIT) {
      submit = timestamp;
    } else if (column == Column.RECORDED_START) {
      recordedStart = timestamp;
    }
  }

  /** Equal for the rows whose cells in these columns are equal. The columns are given as bits. */
  public RowCells cellsOf(long columns) {
    String[] texts = new String[Long.bitCount(given & columns)];
    int count = 0;
    for (long rest = given & columns; rest != 0; rest &= rest - 1) {
      texts[count++] = get(Column.ALL.get(Long.numberOfTrailingZeros(rest)));
    }
    return new RowCells(given & columns, texts);
  }

  /** The template that it was stored with; null if it has none, or has been changed since. */
  public @Nullable RowCells template() {
    return template;
  }

  /** Whether any cell but the id has been set since it was restored. */
  public boolean isChanged() {
    return changed;
  }

  /** Its cells in all but the {@link #OWN_COLUMNS}. */
  public RowCells otherCells() {
    return cellsOf(~OWN);
  }

  /**
   * Completes a row that was stored.
   *
   * @param shared whether other rows may have these other cells, so that they are its template
   * @param durationMs negative if the duration was stored as text
   */
  public void restore(
      RowCells others,
      boolean shared,
      long durationMs,
      @Nullable Timestamp submit,
      @Nullable Timestamp recordedStart) {
    stored = others;
    given |=
        others.columns
            | (durationMs < 0 ? 0 : Column.DURATION.bit())
            | (submit == null ? 0 : Column.SUBMIT.bit())
            | (recordedStart == null ? 0 : Column.RECORDED_START.bit());
    this.template = shared ? others : null;
    this.durationMs = durationMs;
    this.submit = submit;
    this.recordedStart = recordedStart;
    changed = false;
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
