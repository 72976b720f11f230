package io.github.xpusim.internal.report.plan;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.formats.results.PlanFile.StoredAnswer;
import io.github.xpusim.internal.formats.results.StoredCalendar;
import io.github.xpusim.internal.formats.results.StoredCalendar.StoredPeriod;
import io.github.xpusim.internal.formats.results.StoredFleet.VariedPool;
import io.github.xpusim.internal.report.chart.Palette;
import io.github.xpusim.internal.report.chart.Palette.Dash;
import io.github.xpusim.internal.report.chart.Plot;
import io.github.xpusim.internal.report.chart.Plot.Dot;
import io.github.xpusim.internal.report.chart.Plot.PlotAxis;
import io.github.xpusim.internal.report.chart.Plot.PlotKind;
import io.github.xpusim.internal.report.chart.Plot.PlotSeries;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Demand, the fleet with and without its orders, and the run-out date, over a calendar. */
final class CalendarPlot {
  private final StoredAnswer answer;
  private final List<StoredPeriod> planned;
  private final boolean inCards;

  private CalendarPlot(StoredAnswer answer, List<StoredPeriod> planned) {
    this.answer = answer;
    this.planned = planned;
    inCards = planned.stream().anyMatch(period -> figure(period, "cards") > 0);
  }

  /**
   * Empty without a calendar, or if none of its periods is satisfied.
   *
   * @param named whether the caption says which answer it is
   */
  static Optional<Plot> of(StoredAnswer answer, boolean named) {
    List<StoredPeriod> planned =
        answer.periods().stream().filter(period -> period.choice() != null).toList();
    return planned.isEmpty()
        ? Optional.empty()
        : Optional.of(new CalendarPlot(answer, planned).plot(named));
  }

  private Plot plot(boolean named) {
    List<PlotSeries> series = new ArrayList<>();
    StoredCalendar calendar = requireNonNull(answer.calendar());
    double firstArrival = placeOf(LocalDate.parse(calendar.from()).plusDays(calendar.leadDays()));
    series.add(
        new PlotSeries("with the orders", Palette.ofPolicy(0), Dash.SOLID, fleet(firstArrival)));
    series.add(
        new PlotSeries("without them", Palette.RECORDED, Dash.DASHED, fleet(planned.size())));
    series.add(new PlotSeries("demand", Palette.ofPolicy(1), Dash.SOLID, demand()));
    String runsOut = answer.runsOut();
    if (runsOut != null) {
      double x = placeOf(LocalDate.parse(runsOut));
      String date = "Date: " + label(runsOut);
      double top = planned.stream().mapToDouble(this::size).max().orElseThrow();
      series.add(
          new PlotSeries(
              "runs out " + label(runsOut),
              Palette.FAILURE,
              Dash.DOTTED,
              List.of(new Dot(x, 0, date), new Dot(x, top, date))));
    }
    List<String> days =
        Stream.concat(
                Stream.of(planned.get(0).from()), answer.periods().stream().map(StoredPeriod::to))
            .map(CalendarPlot::label)
            .toList();
    return new Plot(
        "calendar",
        "Demand and the fleet",
        (named ? "Under " + PlanWords.label(answer) + ". " : "")
            + "Demand is what jobs hold on average, at the load of each period's end. Peaks need more, so a fleet"
            + " runs out before demand reaches it. A retirement counts for its whole period, and all models count alike."
            + (planned.stream().anyMatch(StoredPeriod::late)
                ? " A late order is drawn from the day on which it can arrive."
                : ""),
        new PlotAxis("Date", 0, days.size() - 1, days),
        inCards ? "Cards" : "Nodes",
        PlotKind.LINES,
        series);
  }

  private static String label(String day) {
    return CalendarTables.SHORT.format(LocalDate.parse(day));
  }

  private static double figure(StoredPeriod period, String column) {
    return period.figures().getOrDefault(column, 0.0);
  }

  private double size(StoredPeriod period) {
    return figure(period, inCards ? "cards" : "nodes");
  }

  /** All that has been ordered by then. */
  private double ordered(StoredPeriod period) {
    double sum = 0;
    for (VariedPool pool : requireNonNull(answer.fleet()).pools()) {
      sum +=
          (pool.countIn(requireNonNull(period.choice())) - pool.today())
              * (inCards ? pool.cards() : 1.0);
    }
    return Math.min(sum, size(period));
  }

  /** The fleet's size if no order arrives before this place, as a late one cannot. */
  private List<Dot> fleet(double firstArrival) {
    List<Dot> dots = new ArrayList<>();
    for (int index = 0; index < planned.size(); index++) {
      double with = size(planned.get(index));
      dots.addAll(step(index, with - ordered(planned.get(index)), with, firstArrival));
    }
    return dots;
  }

  /** The line over one period, from the size without the orders to that with them. */
  static List<Dot> step(int period, double without, double with, double firstArrival) {
    List<Dot> dots = new ArrayList<>();
    double arrival = Math.max(period, Math.min(period + 1, firstArrival));
    if (arrival > period) {
      Collections.addAll(dots, new Dot(period, without), new Dot(arrival, without));
    }
    if (arrival < period + 1) {
      Collections.addAll(dots, new Dot(arrival, with), new Dot(period + 1, with));
    }
    return dots;
  }

  /**
   * Today's is not simulated, and follows from the first period's only if all queues grow alike.
   */
  private List<Dot> demand() {
    List<Dot> dots = new ArrayList<>();
    for (StoredPeriod period : planned) {
      dots.add(new Dot(dots.size() + 1, figure(period, "allocation") * size(period)));
    }
    if (planned.get(0).load() instanceof Number load) {
      dots.add(0, new Dot(0, dots.get(0).y() / load.doubleValue()));
    }
    return dots;
  }

  /** In periods from the start. */
  private double placeOf(LocalDate day) {
    double place = 0;
    for (StoredPeriod period : answer.periods()) {
      LocalDate from = LocalDate.parse(period.from());
      double days = (double) ChronoUnit.DAYS.between(from, LocalDate.parse(period.to()));
      place += Math.max(0, Math.min(1, (double) ChronoUnit.DAYS.between(from, day) / days));
    }
    return place;
  }
}
