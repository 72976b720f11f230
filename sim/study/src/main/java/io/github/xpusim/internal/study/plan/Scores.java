package io.github.xpusim.internal.study.plan;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What a search has learnt so far. No candidate is simulated twice, unless it was stopped. */
final class Scores {
  private final Space space;
  private final Judge judge;
  private final Map<List<Integer>, Score> known = new HashMap<>();
  private final Set<List<Integer>> confirmed = new HashSet<>();
  private final NavigableSet<List<Integer>> ranking =
      new TreeSet<>(Comparator.comparing(this::of, Score.BEST_FIRST).thenComparing(Space::compare));

  Scores(Space space, Judge judge) {
    this.space = space;
    this.judge = judge;
  }

  int tried() {
    return known.size();
  }

  boolean has(List<Integer> candidate) {
    return known.containsKey(candidate);
  }

  Score of(List<Integer> candidate) {
    return requireNonNull(known.get(candidate));
  }

  /** Simulates these to the end. */
  void measure(List<List<Integer>> candidates) {
    simulate(candidates.stream().filter(one -> !has(one) || of(one).equals(Score.STOPPED)), false);
  }

  /**
   * Learns whether these meet the goals. They may be stopped only once there is an answer: until
   * then the search steers by how near they come, so a stop could change where it goes.
   */
  void test(List<List<Integer>> candidates) {
    simulate(candidates.stream().filter(one -> !has(one)), hasAnswer());
  }

  private void simulate(Stream<List<Integer>> wanted, boolean mayStop) {
    List<List<Integer>> candidates = wanted.distinct().toList();
    if (!candidates.isEmpty()) {
      List<Score> scores = judge.score(candidates, mayStop);
      for (int i = 0; i < scores.size(); i++) {
        put(candidates.get(i), scores.get(i));
      }
    }
  }

  private void put(List<Integer> candidate, Score score) {
    if (has(candidate)) {
      ranking.remove(candidate);
    }
    known.put(candidate, score);
    ranking.add(candidate);
  }

  /** The best candidate that is confirmed to meet the goals; failing that the nearest miss. */
  List<Integer> leader() {
    while (of(ranking.first()).meetsGoals() && confirmed.add(ranking.first())) {
      put(ranking.first(), judge.confirm(ranking.first(), of(ranking.first())));
    }
    return ranking.first();
  }

  boolean hasAnswer() {
    return of(leader()).meetsGoals();
  }

  /** The objective to beat. */
  double bar() {
    return hasAnswer() ? of(leader()).objective() : Double.POSITIVE_INFINITY;
  }

  /** Whether a candidate that should wait no longer than this one was found to lack capacity. */
  boolean looksHopeless(List<Integer> candidate) {
    return known.entrySet().stream()
        .anyMatch(
            entry ->
                entry.getValue().lacksCapacity() && space.isNoEasier(candidate, entry.getKey()));
  }
}
