package io.github.xpusim.internal.report;

import java.util.List;
import tech.tablesaw.api.DoubleColumn;

/** The figures of one policy, or of one group under it: a row for each seed. */
record Figures(Sheet sheet, List<Integer> rows) {

  /** The mean over the seeds to which the figure applies; NaN if it applies to none. */
  double mean(Metric metric) {
    return mean(metric.column());
  }

  double mean(String column) {
    DoubleColumn values = sheet.numbers(column, rows);
    return values.isEmpty() ? Double.NaN : values.mean();
  }

  /** Not a number unless every row has a figure. */
  double meanOfAll(String column) {
    return rows.stream().anyMatch(row -> Double.isNaN(sheet.number(column, row)))
        ? Double.NaN
        : mean(column);
  }

  boolean hasNotable(Metric metric) {
    return rows.stream().anyMatch(row -> metric.isNotable(sheet.number(metric.column(), row)));
  }

  /** Whether any run left jobs unfinished, which makes its waits lower bounds. */
  boolean isCutShort() {
    return mean(Metric.UNFINISHED) > 0;
  }

  String print(Metric metric) {
    double mean = mean(metric);
    return metric.isWait() ? printWait(mean) : metric.unit().print(mean);
  }

  /** For a sentence. */
  String inWords(Metric metric) {
    return print(metric).replace("≥", "at least");
  }

  String printWait(double seconds) {
    return (isCutShort() && !Double.isNaN(seconds) ? "≥ " : "") + Unit.SECONDS.print(seconds);
  }
}
