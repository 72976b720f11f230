package io.github.xpusim.internal.study.plan;

import io.github.xpusim.internal.core.metrics.Figure;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A candidate that was tried. One that was not simulated to the end has no standings or figures.
 *
 * @param onFreshSeeds empty unless it led, and seeds matter
 * @param figures means over the seeds, of those that apply
 * @param fault why its settings cannot be used; empty if they can
 */
record Attempt(
    Score score,
    double objective,
    double cost,
    double waitSeconds,
    List<Standing> standings,
    List<Standing> onFreshSeeds,
    Map<Figure, Double> figures,
    String fault) {

  static Attempt unmeasured(String fault) {
    return new Attempt(
        Score.STOPPED, Double.NaN, Double.NaN, Double.NaN, List.of(), List.of(), Map.of(), fault);
  }

  Attempt confirmed(Score verdict, List<Standing> fresh) {
    return new Attempt(verdict, objective, cost, waitSeconds, standings, fresh, figures, fault);
  }

  boolean isMeasured() {
    return !standings.isEmpty();
  }

  /** The goals that it misses, the worst first. */
  List<Standing> missed() {
    return Stream.concat(standings.stream(), onFreshSeeds.stream())
        .filter(standing -> !standing.isMet())
        .sorted(Comparator.comparingDouble(Goals::miss).reversed())
        .toList();
  }

  /** More than the goals allow. */
  boolean leavesUnserved() {
    return missed().stream().anyMatch(one -> Columns.UNSERVED.contains(one.goal().figure()));
  }

  /** As {@code plan.csv} has it. */
  String status() {
    if (!isMeasured()) {
      return fault.isEmpty() ? "stopped" : "invalid";
    }
    if (score.meetsGoals()) {
      return "meets";
    }
    if (standings.stream().allMatch(Standing::isMet)) {
      return "unconfirmed";
    }
    return standings.stream().allMatch(Standing::isMetOnAverage) ? "uncertain" : "misses";
  }

  /** Why it does not meet the goals; empty if it does. */
  String reason() {
    if (!isMeasured()) {
      return fault.isEmpty() ? "it was sure to wait too long or leave a job unserved" : fault;
    }
    return missed().stream()
        .map(one -> one.goal().name())
        .distinct()
        .collect(Collectors.joining("; "));
  }
}
