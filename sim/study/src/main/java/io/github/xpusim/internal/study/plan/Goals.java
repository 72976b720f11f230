package io.github.xpusim.internal.study.plan;

import io.github.xpusim.internal.core.metrics.Figure;
import io.github.xpusim.internal.core.metrics.Figures;
import io.github.xpusim.internal.core.metrics.RunFigures;
import io.github.xpusim.internal.formats.scenario.PlanSpec;
import io.github.xpusim.internal.study.Cutoff;
import io.github.xpusim.internal.study.Findings;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A plan's goals, and the one that goes without saying: that every job is served. */
final class Goals {
  /** Makes any fleet that leaves a job unserved a farther miss than one that only waits long. */
  private static final double UNSERVED_WEIGHT = 1e6;

  private final List<Goal> stated = new ArrayList<>();
  private final @Nullable Goal allServed;

  Goals(PlanSpec plan) {
    plan.goals()
        .forEach((column, specs) -> specs.forEach(spec -> stated.addAll(Goal.of(column, spec))));
    boolean settled = stated.stream().anyMatch(Goals::settlesUnserved);
    String name = allowances().isEmpty() ? "no job unserved" : "no other job unserved";
    allServed =
        settled ? null : new Goal(name, Figure.UNSERVED, true, 0, false, null, "", plan.source());
  }

  private static boolean settlesUnserved(Goal goal) {
    return goal.by() == null
        && goal.figure() == (goal.isMax() ? Figure.UNSERVED : Figure.COMPLETED);
  }

  private List<Goal> allowances() {
    return stated.stream()
        .filter(goal -> goal.isMax() && Columns.UNSERVED.contains(goal.figure()))
        .toList();
  }

  List<Goal> stated() {
    return stated;
  }

  /** How a candidate with these runs stands to each. */
  List<Standing> judge(List<Findings> runs) {
    List<Standing> standings = new ArrayList<>();
    for (Goal goal : stated) {
      standings.add(Standing.of(goal, runs.stream().mapToDouble(goal::valueIn).toArray()));
    }
    if (allServed != null) {
      standings.add(Standing.of(allServed, runs.stream().mapToDouble(this::unexcused).toArray()));
    }
    return standings;
  }

  /**
   * The unserved jobs that no goal speaks of. Groups of different kinds overlap, so only the kind
   * that excuses most is counted.
   */
  private double unexcused(Findings run) {
    Map<Optional<RunFigures.By>, Double> excused = new HashMap<>();
    allowances().stream()
        .collect(
            Collectors.groupingBy(goal -> List.of(Optional.ofNullable(goal.by()), goal.group())))
        .values()
        .forEach(
            same -> {
              Figures figures = same.get(0).figuresIn(run);
              double named =
                  same.stream().map(Goal::figure).distinct().mapToDouble(figures::get).sum();
              if (!Double.isNaN(named)) {
                excused.merge(
                    Optional.ofNullable(same.get(0).by()),
                    Math.min(named, figures.get(Figure.UNSERVED)),
                    Double::sum);
              }
            });
    return run.summary().get(Figure.UNSERVED) - excused.values().stream().reduce(0.0, Math::max);
  }

  /** See {@link Score#strain}. A limit of 0 that is kept says nothing of the room to spare. */
  static double strain(List<Standing> standings) {
    return standings.stream()
        .filter(one -> one.goal().isEasedByCapacity() && (one.goal().limit() > 0 || !one.isMet()))
        .mapToDouble(Standing::excess)
        .max()
        .orElse(-1);
  }

  /** How much the goal adds to {@link Score#miss}. */
  static double miss(Standing standing) {
    boolean unserved = Columns.UNSERVED.contains(standing.goal().figure());
    return Math.max(0, standing.excess()) * (unserved ? UNSERVED_WEIGHT : 1);
  }

  /** What one of this many seeds cannot exceed if the candidate is to meet the goals. */
  Cutoff cutoff(int seeds) {
    Map<Figure, Double> waits = new EnumMap<>(Figure.class);
    boolean servesAll = allServed != null && allowances().isEmpty();
    for (Goal goal : stated) {
      if (goal.isMax() && goal.by() == null) {
        servesAll |= goal.figure() == Figure.UNSERVED && goal.limit() == 0;
        if (Cutoff.canWatch(goal.figure())) {
          waits.merge(goal.figure(), Standing.mostForOneSeed(goal.limit(), seeds), Math::min);
        }
      }
    }
    return new Cutoff(servesAll, waits);
  }

  /** Whether a fleet with this quote is over a budget. */
  boolean ruleOut(Quote quote) {
    for (Goal goal : stated) {
      if (goal.isMax() && goal.by() == null) {
        double least = quote.leastOf(goal.figure());
        if (!new Standing(goal, least, least).isMet()) {
          return true;
        }
      }
    }
    return false;
  }

  /** The wait that the frontier shows. */
  Goal wait(PlanSpec plan) {
    return stated.stream()
        .filter(goal -> Columns.isWait(goal.figure()))
        .findFirst()
        .orElse(new Goal("", Figure.WAIT_P95_S, true, 0, false, null, "", plan.source()));
  }
}
