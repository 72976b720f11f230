package io.github.xpusim.internal.report;

import java.util.ArrayList;
import java.util.List;

/** What the page and the terminal both say about the comparison table. */
final class Comparison {
  private Comparison() {}

  /** What follows from one policy's serving fewer jobs than another. */
  static String shortfallAdvice(Results results) {
    return results.isPacking()
        ? "A policy may drop a few large jobs or many small ones; allocation weighs them by size."
        : "Waits cover only the jobs that a policy took on, so serving fewer jobs can make them look shorter.";
  }

  /** The side effects of which any run has something to show. */
  static List<Metric> sideEffects(Results results) {
    List<Results.Entry> entries = results.entries();
    return Metric.SIDE_EFFECTS.stream()
        .filter(metric -> entries.stream().anyMatch(entry -> entry.figures().hasNotable(metric)))
        .toList();
  }

  static String basis(Results results) {
    return results.seeds() == 1 ? "one seed" : "means over " + results.seeds() + " seeds";
  }

  /** What changes the meaning of the table's figures in this study. */
  static List<String> cautions(Results results) {
    List<String> cautions = new ArrayList<>();
    results.omission().ifPresent(cautions::add);
    if (results.isCutShort()) {
      cautions.add("≥ marks a lower bound: unfinished jobs count with their wait so far.");
    }
    if (results.entries().stream().anyMatch(entry -> entry.figures().mean(Metric.CARDS) == 0)) {
      cautions.add(
          "Where the fleet has no cards, the percentages are of CPU, or of task slots if no job asks for CPU.");
    }
    return cautions;
  }
}
