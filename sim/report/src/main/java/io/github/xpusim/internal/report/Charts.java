package io.github.xpusim.internal.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import org.knowm.xchart.CategoryChart;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.internal.chartpart.IChart;
import org.knowm.xchart.style.AxesChartStyler;
import org.knowm.xchart.style.Styler;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Turns plots into XChart's charts, all in one style. */
final class Charts {
  private static final int WIDTH = 760;
  private static final int HEIGHT = 380;
  private static final int LEGEND_ROW = 24;

  private static final List<Marker> MARKERS =
      List.of(
          SeriesMarkers.CIRCLE,
          SeriesMarkers.SQUARE,
          SeriesMarkers.DIAMOND,
          SeriesMarkers.TRIANGLE_UP,
          SeriesMarkers.TRIANGLE_DOWN);

  private final Font font;

  Charts(Font font) {
    this.font = font;
  }

  IChart of(Plot plot) {
    return plot.kind() == Plot.Kind.BARS ? bars(plot) : lines(plot);
  }

  private XYChart lines(Plot plot) {
    XYChart chart = new XYChart(WIDTH, Math.max(HEIGHT, 80 + LEGEND_ROW * plot.series().size()));
    chart.setTitle(plot.title());
    chart.setXAxisTitle(plot.x().title());
    chart.setYAxisTitle(plot.yTitle());
    style(chart.getStyler(), plot);
    horizontalAxis(chart, plot);
    for (int i = 0; i < plot.series().size(); i++) {
      Plot.Series series = plot.series().get(i);
      List<Plot.Dot> dots = series.dots();
      long drawn = dots.stream().filter(dot -> !Double.isNaN(dot.y())).count();
      XYSeries line =
          chart.addSeries(
              series.name() + (drawn == 0 ? " (no data)" : ""),
              dots.stream().mapToDouble(Plot.Dot::x).toArray(),
              dots.stream().mapToDouble(Plot.Dot::y).toArray());
      Color colour = new Color(series.colour());
      // The baseline is drawn first and wider, so that it shows under a policy that equals it.
      line.setLineStyle(
          new BasicStroke(
              i == 0 ? 3f : 1.7f,
              BasicStroke.CAP_BUTT,
              BasicStroke.JOIN_BEVEL,
              1,
              series.dash().pattern(),
              0));
      line.setLineColor(colour);
      line.setMarkerColor(colour);
      boolean scattered = plot.kind() == Plot.Kind.MARKS || series.dash() == Palette.Dash.NONE;
      boolean marked = scattered || plot.kind() != Plot.Kind.LINES || drawn == 1;
      line.setMarker(marked ? MARKERS.get(i % MARKERS.size()) : SeriesMarkers.NONE);
      if (scattered) {
        line.setXYSeriesRenderStyle(XYSeries.XYSeriesRenderStyle.Scatter);
      }
    }
    return chart;
  }

  private static void horizontalAxis(XYChart chart, Plot plot) {
    Plot.Axis axis = plot.x();
    // XChart puts ticks on evenly spaced data, round or not. An unseen odd point prevents that.
    double odd = axis.min() + (axis.max() - axis.min()) / Math.PI;
    chart.addSeries(" ", new double[] {odd}, new double[] {Double.NaN}).setShowInLegend(false);
    AxesChartStyler styler = chart.getStyler();
    styler.setXAxisMin(axis.min());
    styler.setXAxisMax(axis.max());
    List<String> names = axis.names();
    if (names.isEmpty()) {
      styler.setXAxisTickLabelsFormattingFunction(Charts::tick);
      return;
    }
    // Room for the marks that stand beside a step.
    double margin = plot.kind() == Plot.Kind.MARKS ? 0.4 : 0;
    styler.setXAxisMin(axis.min() - margin).setXAxisMax(axis.max() + margin);
    styler.setXAxisTickMarkSpacingHint(Math.max(40, WIDTH / 2 / names.size()));
    styler.setXAxisTickLabelsFormattingFunction(x -> stepName(names, x));
  }

  /** Blank between steps. XChart draws no ticks if the axis's ends read alike, so blanks differ. */
  private static String stepName(List<String> names, double x) {
    int step = (int) Math.round(x);
    if (step >= 0 && step < names.size() && Math.abs(x - step) < 1e-6) {
      return names.get(step);
    }
    return x < 0 ? " " : "  ";
  }

  private CategoryChart bars(Plot plot) {
    List<String> names = plot.x().names();
    int longest = names.stream().mapToInt(Words::width).max().orElse(0);
    boolean crowded = longest * names.size() > 60;
    CategoryChart chart =
        new CategoryChart(
            Math.max(WIDTH, 240 + LEGEND_ROW * names.size()),
            crowded ? HEIGHT + 6 * longest : HEIGHT);
    chart.setTitle(plot.title());
    chart.setYAxisTitle(plot.yTitle());
    style(chart.getStyler(), plot);
    chart.getStyler().setStacked(true).setAvailableSpaceFill(0.6);
    chart.getStyler().setPlotGridVerticalLinesVisible(false);
    // Left to itself, XChart skips names.
    chart
        .getStyler()
        .setXAxisTickMarkSpacingHint(1)
        .setXAxisMaxLabelCount(Math.max(2, names.size()));
    if (crowded) {
      chart.getStyler().setXAxisLabelRotation(names.size() > 8 ? 90 : 30);
      chart.getStyler().setXAxisLabelAlignmentVertical(AxesChartStyler.TextAlignment.Right);
    }
    for (Plot.Series series : plot.series()) {
      List<Double> heights =
          series.dots().stream().map(dot -> Double.isNaN(dot.y()) ? 0 : dot.y()).toList();
      chart.addSeries(series.name(), names, heights).setFillColor(new Color(series.colour()));
    }
    return chart;
  }

  private void style(AxesChartStyler styler, Plot plot) {
    Color rule = new Color(0xE2E5E9);
    styler.setLocale(Locale.ROOT);
    styler.setChartBackgroundColor(Color.WHITE);
    styler.setChartFontColor(new Color(0x1C2430));
    styler.setChartTitleFont(font.deriveFont(17f));
    styler.setLegendFont(font);
    styler.setLegendPosition(Styler.LegendPosition.OutsideE);
    styler.setLegendBorderColor(Color.WHITE);
    styler.setLegendPadding(6);
    styler.setAxisTitleFont(font);
    styler.setAxisTickLabelsFont(font);
    styler.setAxisTicksLineVisible(false);
    styler.setAxisTicksMarksVisible(false);
    styler.setPlotBorderVisible(false);
    styler.setPlotTicksMarksVisible(false);
    styler.setPlotContentSize(0.95);
    styler.setPlotGridLinesColor(rule);
    styler.setPlotGridLinesStroke(new BasicStroke(1));
    styler.setYAxisMin(0.0);
    styler.setYAxisMax(plot.highest() > 0 ? plot.highest() * 1.04 : 1);
    styler.setYAxisTickLabelsFormattingFunction(Charts::tick);
  }

  private static String tick(double value) {
    return new DecimalFormat("#,##0.#########", DecimalFormatSymbols.getInstance(Locale.ROOT))
        .format(value);
  }
}
