package io.github.xpusim.internal.study.plan;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.metrics.Figure;
import io.github.xpusim.internal.core.metrics.RunFigures;
import io.github.xpusim.internal.core.supply.Provisions;
import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.internal.core.text.NoteBook;
import io.github.xpusim.internal.study.Cutoff;
import io.github.xpusim.internal.study.Executor;
import io.github.xpusim.internal.study.Findings;
import io.github.xpusim.internal.study.Trial;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Tree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Judges a question's candidates by simulating them, and keeps what it learns of each. */
final class Simulator implements Judge {
  /** Floors and figures are summed in different orders, so they agree only to this share. */
  private static final double ROUNDING = 1e-7;

  private final Question question;
  private final Executor executor;
  private final Runnable progress;
  private final Quotes quotes;
  private final NavigableMap<List<Integer>, Attempt> attempts = new TreeMap<>(Space::compare);
  private final Map<List<Integer>, List<NoteBook.Note>> notes = new HashMap<>();
  private final Map<RunFigures.By, Set<String>> groups = new EnumMap<>(RunFigures.By.class);

  /** Those of the window, once they are known to be the same for every candidate; else 0. */
  private double hours;

  private boolean floorsHold = true;

  Simulator(Question question, Executor executor, Runnable progress) {
    this.question = question;
    this.executor = executor;
    this.progress = progress;
    this.quotes = new Quotes(question.variables, question::fleetOf);
  }

  NavigableMap<List<Integer>, Attempt> attempts() {
    return attempts;
  }

  /** What its runs had to say. */
  List<NoteBook.Note> notesOf(List<Integer> candidate) {
    return notes.getOrDefault(candidate, List.of());
  }

  /** The groups of this kind that any run has had. */
  Set<String> groups(RunFigures.By by) {
    return groups.computeIfAbsent(by, unused -> new TreeSet<>());
  }

  /** False if a candidate came out below its floor, so that floors prove nothing. */
  boolean floorsHold() {
    return floorsHold;
  }

  @Override
  public boolean rewardsCapacity() {
    return question.objective.rewardsCapacity();
  }

  @Override
  public double floor(List<Integer> candidate) {
    Quote quote = quotes.of(candidate);
    return question.goals.ruleOut(quote) ? Double.POSITIVE_INFINITY : least(candidate, quote);
  }

  private double least(List<Integer> candidate, Quote quote) {
    Objective objective = question.objective;
    if (objective.figure() == null) {
      return (objective.maximised() ? -1 : 1) * candidate.get(objective.axis());
    }
    if (objective.maximised()) {
      return Double.NEGATIVE_INFINITY;
    }
    // The bill of a run is at least that of its window.
    double least =
        objective.figure() == Figure.COST
            ? quote.perYear() * hours * Durations.HOUR / Durations.YEAR
            : quote.leastOf(objective.figure()) * (objective.inHours() ? hours : 1);
    return Math.rint(least * 1e6) / 1e6;
  }

  @Override
  public List<Score> score(List<List<Integer>> candidates, boolean mayStop) {
    Map<List<Integer>, List<Trial>> trials = new LinkedHashMap<>();
    for (List<Integer> candidate : candidates) {
      try {
        question.fleetOf(candidate);
        List<Long> seeds = question.seeds(candidate);
        Cutoff cutoff = mayStop ? question.goals.cutoff(seeds.size()) : Cutoff.NONE;
        trials.put(candidate, trials(candidate, seeds, cutoff));
      } catch (InputException e) {
        attempts.put(candidate, Attempt.unmeasured(Question.faultOf(e)));
      }
    }
    Map<List<Integer>, List<Findings>> runs = new HashMap<>();
    if (mayStop) {
      // One seed that stops spares the rest.
      simulate(trials, 0, 1, runs);
      trials.keySet().removeIf(candidate -> wasStopped(requireNonNull(runs.get(candidate))));
    }
    simulate(trials, mayStop ? 1 : 0, Integer.MAX_VALUE, runs);
    runs.forEach(
        (candidate, its) ->
            attempts.put(
                candidate, wasStopped(its) ? Attempt.unmeasured("") : measure(candidate, its)));
    candidates.forEach(unused -> progress.run());
    return candidates.stream().map(one -> requireNonNull(attempts.get(one)).score()).toList();
  }

  private static boolean wasStopped(List<Findings> runs) {
    return runs.stream().anyMatch(Findings::wasStopped);
  }

  private List<Trial> trials(List<Integer> candidate, List<Long> seeds, Cutoff cutoff) {
    return seeds.stream()
        .map(seed -> question.trial(question.choice(candidate), seed, cutoff))
        .toList();
  }

  /** Adds the runs of each candidate's trials from one index to another. */
  private void simulate(
      Map<List<Integer>, List<Trial>> trials,
      int from,
      int to,
      Map<List<Integer>, List<Findings>> runs) {
    List<List<Integer>> owners = new ArrayList<>();
    List<Trial> asked = new ArrayList<>();
    trials.forEach(
        (candidate, its) -> {
          List<Trial> some = its.subList(from, Math.min(to, its.size()));
          asked.addAll(some);
          owners.addAll(Collections.nCopies(some.size(), candidate));
        });
    List<Findings> found = simulate(asked);
    for (int i = 0; i < found.size(); i++) {
      runs.computeIfAbsent(owners.get(i), unused -> new ArrayList<>()).add(found.get(i));
    }
  }

  private List<Findings> simulate(List<Trial> trials) {
    try {
      return trials.isEmpty() ? List.of() : question.study.simulate(trials, executor);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Attempt measure(List<Integer> candidate, List<Findings> runs) {
    remember(candidate, runs);
    List<Standing> standings = question.goals.judge(runs);
    Map<String, Tree> choice = question.choice(candidate);
    // A candidate that has none of the priced nodes has no bill, and costs nothing.
    Provisions fleet = question.fleetOf(candidate).provisions();
    double objective =
        question.objective.isNilFor(fleet) ? 0 : question.objective.valueOf(runs, choice);
    double cost = question.cost.isNilFor(fleet) ? 0 : question.cost.valueOf(runs, choice);
    // Nodes without cards are not free, if all else is equal.
    double tieBreak =
        question.objective.equals(question.cost)
            ? Objective.NODE_HOURS.valueOf(runs, choice)
            : cost;
    Map<Figure, Double> figures = new EnumMap<>(Figure.class);
    for (Figure figure : Figure.values()) {
      runs.stream()
          .mapToDouble(run -> run.summary().get(figure))
          .filter(Double::isFinite)
          .average()
          .ifPresent(mean -> figures.put(figure, mean));
    }
    Goal wait = question.goals.wait(question.plan);
    return new Attempt(
        scoreOf(rank(candidate, objective), (float) tieBreak, standings),
        objective,
        cost,
        Standing.of(wait, runs.stream().mapToDouble(wait::valueIn).toArray()).mean(),
        standings,
        List.of(),
        figures,
        "");
  }

  private void remember(List<Integer> candidate, List<Findings> runs) {
    if (attempts.isEmpty()
        && !question.isBurst()
        && question.variables.stream().noneMatch(Variable::changesJobsOrWindow)) {
      hours = runs.stream().mapToDouble(Objective::hoursOf).average().orElseThrow();
    }
    notes.put(candidate, runs.get(0).notes());
    runs.forEach(run -> run.groups().forEach(group -> groups(group.by()).add(group.name())));
  }

  /** The objective as the search compares it with floors. One that does not apply comes last. */
  private double rank(List<Integer> candidate, double objective) {
    double least = least(candidate, quotes.of(candidate));
    if (question.objective.figure() == null
        || Math.abs(objective - least) <= ROUNDING * Math.max(10, Math.abs(objective))) {
      return least;
    }
    double rank = question.objective.maximised() ? -objective : objective;
    floorsHold &= !(rank < least);
    return Double.isNaN(rank) ? Double.MAX_VALUE : rank;
  }

  private static Score scoreOf(double rank, double tieBreak, List<Standing> standings) {
    return new Score(
        rank, tieBreak, Goals.strain(standings), standings.stream().mapToDouble(Goals::miss).sum());
  }

  @Override
  public Score confirm(List<Integer> candidate, Score score) {
    List<Long> seeds = question.freshSeeds(candidate);
    if (seeds.isEmpty()) {
      return score;
    }
    List<Standing> fresh = question.goals.judge(simulate(trials(candidate, seeds, Cutoff.NONE)));
    Score again = scoreOf(score.objective(), score.cost(), fresh);
    Score verdict = again.meetsGoals() ? score : again;
    attempts.put(candidate, requireNonNull(attempts.get(candidate)).confirmed(verdict, fresh));
    return verdict;
  }
}
