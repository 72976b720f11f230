package io.github.xpusim.internal.study.plan;

import io.github.xpusim.internal.formats.scenario.Configuration;
import io.github.xpusim.spi.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Quotes every candidate from a few fleets. A pool's nodes cost the same whatever the other pools'
 * counts are, so three pools of 64 sizes need 190 fleets to be built, and not 262,144.
 */
final class Quotes {
  private final List<Variable> variables;
  private final Function<List<Integer>, Configuration> fleets;
  private final Map<List<Integer>, Quote> built = new HashMap<>();

  Quotes(List<Variable> variables, Function<List<Integer>, Configuration> fleets) {
    this.variables = variables;
    this.fleets = fleets;
  }

  Quote of(List<Integer> candidate) {
    List<Integer> largest = new ArrayList<>(candidate);
    for (int i = 0; i < variables.size(); i++) {
      if (variables.get(i).countsNodes() || !variables.get(i).mayChangeFleet()) {
        largest.set(i, variables.get(i).values().size() - 1);
      }
    }
    Quote whole = build(largest);
    Quote quote = whole;
    for (int i = 0; i < variables.size(); i++) {
      if (variables.get(i).countsNodes()) {
        quote = quote.plus(1, build(Space.with(largest, i, candidate.get(i))).plus(-1, whole));
      }
    }
    return quote;
  }

  private Quote build(List<Integer> candidate) {
    return built.computeIfAbsent(
        candidate,
        unused -> {
          try {
            return Quote.of(fleets.apply(candidate));
          } catch (InputException e) {
            // It is told when the candidate is tried.
            return Quote.NOTHING;
          }
        });
  }
}
