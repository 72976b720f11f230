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
   */
  record Cell(String text, String detail, String style) {
    static Cell text(String text) {
      return new Cell(text, "", "text");
    }

    static Cell number(String text) {
      return new Cell(text, "", "number");
    }

    boolean isText() {
      return style.equals("text");
    }
  }

  /** One row: the policy that it is about, and the cells after that. */
  record Row(Results.Entry entry, List<Cell> cells) {
    String colour() {
      return Palette.hex(Palette.ofPolicy(entry.index()));
    }

    String line() {
      return Palette.Dash.ofPolicy(entry.index()).css();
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
      cells.add(new Cell(figures.print(metric), "", alarming ? "number alarming" : "number"));
    }
    return cells;
  }

  int span() {
    return header.size() + 1;
  }
}
