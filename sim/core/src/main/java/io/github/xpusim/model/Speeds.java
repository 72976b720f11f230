package io.github.xpusim.model;

import java.util.Map;

/**
 * How fast a job runs on each kind of card, against the card that its duration was measured on.
 *
 * @param factors by vendor name or by words of a model's name
 * @param otherwise the factor on cards that no key matches; 0 if there is none
 */
public record Speeds(Map<String, Double> factors, double otherwise) {
  public static final Speeds NONE = new Speeds(Map.of(), 0);

  public Speeds {
    factors = SortedCopy.of(factors);
  }

  /**
   * The factor on this card. A model's key beats a vendor's, and a longer key a shorter one.
   *
   * @param fallback the answer if no key matches and there is no {@link #otherwise}
   */
  public double on(DeviceModel model, double fallback) {
    double factor = otherwise > 0 ? otherwise : fallback;
    if (factors.isEmpty()) {
      return factor;
    }
    factor = factors.getOrDefault(model.vendor(), factor);
    int longest = 0;
    for (Map.Entry<String, Double> entry : factors.entrySet()) {
      String key = entry.getKey();
      if (key.length() > longest && !key.equals(model.vendor()) && model.matches(key)) {
        longest = key.length();
        factor = entry.getValue();
      }
    }
    return factor;
  }
}
