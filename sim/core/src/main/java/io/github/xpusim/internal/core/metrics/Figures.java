package io.github.xpusim.internal.core.metrics;

import java.util.EnumMap;
import java.util.Map;

/** A value for each figure that applies. */
public final class Figures {
  private final Map<Figure, Double> values = new EnumMap<>(Figure.class);

  /** The figure, or NaN if it does not apply. */
  public double get(Figure figure) {
    return values.getOrDefault(figure, Double.NaN);
  }

  void set(Figure figure, double value) {
    values.put(figure, value);
  }

  /** Sets the quotient, unless there is nothing to divide by. */
  void setRatio(Figure figure, double part, double whole) {
    if (whole > 0) {
      values.put(figure, part / whole);
    }
  }
}
