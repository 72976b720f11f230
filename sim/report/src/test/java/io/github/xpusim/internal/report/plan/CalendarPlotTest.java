package io.github.xpusim.internal.report.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.xpusim.internal.report.chart.Plot.Dot;
import org.junit.jupiter.api.Test;

class CalendarPlotTest {
  @Test
  void anOrderIsDrawnNoSoonerThanItCanArrive() {
    assertThat(CalendarPlot.step(0, 4, 8, 1.25)).containsExactly(new Dot(0, 4), new Dot(1, 4));
    assertThat(CalendarPlot.step(1, 4, 8, 1.25))
        .containsExactly(new Dot(1, 4), new Dot(1.25, 4), new Dot(1.25, 8), new Dot(2, 8));
    assertThat(CalendarPlot.step(2, 4, 8, 1.25)).containsExactly(new Dot(2, 8), new Dot(3, 8));
  }
}
