package io.github.xpusim.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A table of finished text, for the page or the terminal. Its first column names the rows. */
record Grid(List<Cell> header, List<Band> bands) {

  /**
   * One cell.
   *
   * @param detail a smaller second line; may be empty
   * @param style the page's class for it: {@code number}, {@code text}, a verdict, and so on
   * @param value what it sorts by; without one, that is its text
   * @param spans a small bar under the text
   */
  record Cell(String text, String detail, String style, double value, List<Span> spans) {
    Cell(String text, String detail, String style) {
      this(text, detail, style, Double.NaN, List.of());
    }

    static Cell of(Unit unit, double value) {
      return number(unit.print(value), value);
    }

    static Cell number(String text, double value) {
      return new Cell(text, "", "number", value, List.of());
    }

    static Cell text(String text) {
      return new Cell(text, "", "text");
    }

    static Cell number(String text) {
      return new Cell(text, "", "number");
    }

    Cell styled(String other) {
      return new Cell(text, detail, other, value, spans);
    }

    Cell with(List<Span> bar) {
      return new Cell(text, detail, style, value, bar);
    }

    String sortKey() {
      return Double.isFinite(value) ? Double.toString(value) : "";
    }

    List<Span> bars() {
      return spans.stream().filter(span -> span.to > span.from).toList();
    }

    boolean isText() {
      return style.equals("text");
    }
  }

  /** A part of a cell's bar, between two shares of its width. */
  record Span(double from, double to, int colour) {
    /** The least wait that fills a bar, so that a few seconds do not look grave. */
    static final double SHORTEST_FULL_S = 60;

    String css() {
      return "left:"
          + Drawing.percent(from)
          + "%;width:"
          + Drawing.percent(to - from)
          + "%;background:"
          + Palette.hex(colour);
    }
  }

  /** One row: the policy that it is about, and the cells after that. */
  record Row(Results.Entry entry, List<Cell> cells) {
    Drawing.Key key() {
      int index = entry.index();
      return new Drawing.Key(
          entry.policy(),
          Palette.hex(Palette.ofPolicy(index)),
          Palette.Dash.ofPolicy(index).array(),
          "");
    }
  }

  /** Rows under a common title, which may be empty: a sweep point, or a vendor. */
  record Band(String title, List<Row> rows) {}

  /** The same columns of figures for each policy at each point of the sweep. */
  static Grid of(Results results, List<Metric> metrics) {
    return of(results, headings(metrics), entry -> List.of(cells(entry.figures(), metrics)));
  }

  /** Any number of rows for each policy at each point of the sweep. */
  static Grid of(
      Results results, List<Cell> header, Function<Results.Entry, List<List<Cell>>> rowsOf) {
    List<Band> bands = new ArrayList<>();
    for (Results.Point point : results.points()) {
      List<Row> rows = new ArrayList<>();
      for (Results.Entry entry : point.entries()) {
        rowsOf.apply(entry).forEach(cells -> rows.add(new Row(entry, cells)));
      }
      if (!rows.isEmpty()) {
        bands.add(new Band(point.label(), rows));
      }
    }
    return new Grid(header, bands);
  }

  static List<Cell> headings(List<Metric> metrics) {
    return metrics.stream().map(metric -> Cell.number(metric.heading())).toList();
  }

  static List<Cell> cells(Figures figures, List<Metric> metrics) {
    List<Cell> cells = new ArrayList<>();
    for (Metric metric : metrics) {
      boolean alarming = metric == Metric.UNSERVED && figures.mean(metric) > 0;
      cells.add(
          Cell.number(figures.print(metric), figures.mean(metric))
              .styled(alarming ? "number alarming" : "number"));
    }
    return cells;
  }

  int span() {
    return header.size() + 1;
  }
}
