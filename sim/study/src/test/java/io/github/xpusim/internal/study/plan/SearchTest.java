package io.github.xpusim.internal.study.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.xpusim.internal.core.random.Draws;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTest {
  private static final int EFFORT = 1500;

  /** A made-up fleet, whose strain and price are formulas of its counts. */
  private static final class Formulas implements Judge {
    final ToDoubleFunction<List<Integer>> price;
    final ToDoubleFunction<List<Integer>> strain;
    Predicate<List<Integer>> lucky = candidate -> false;
    Predicate<List<Integer>> overBudget = candidate -> false;
    boolean pricesKnown = true;
    boolean stops = true;
    int stopped;

    Formulas(ToDoubleFunction<List<Integer>> price, ToDoubleFunction<List<Integer>> strain) {
      this.price = price;
      this.strain = strain;
    }

    Score exact(List<Integer> candidate) {
      double past = strain.applyAsDouble(candidate);
      double miss = Math.max(0, past) + (overBudget.test(candidate) ? 1 : 0);
      return new Score(price.applyAsDouble(candidate), 0, past, miss);
    }

    @Override
    public double floor(List<Integer> candidate) {
      if (overBudget.test(candidate)) {
        return Double.POSITIVE_INFINITY;
      }
      return pricesKnown ? price.applyAsDouble(candidate) : Double.NEGATIVE_INFINITY;
    }

    @Override
    public List<Score> score(List<List<Integer>> candidates, boolean mayStop) {
      List<Score> scores =
          candidates.stream()
              .map(this::exact)
              .map(score -> stops && mayStop && score.lacksCapacity() ? Score.STOPPED : score)
              .toList();
      stopped += Collections.frequency(scores, Score.STOPPED);
      return scores;
    }

    @Override
    public Score confirm(List<Integer> candidate, Score score) {
      return lucky.test(candidate) ? new Score(score.objective(), 0, 0.1, 0.1) : score;
    }

    @Override
    public boolean rewardsCapacity() {
      return false;
    }

    List<Integer> bestOfAll(Space space) {
      return space
          .all()
          .filter(lucky.negate())
          .min(Comparator.comparing(this::exact, Score.BEST_FIRST).thenComparing(Space::compare))
          .orElseThrow();
    }
  }

  private static Space pools(int pools, int size) {
    return new Space(Collections.nCopies(pools, new Space.Axis(size, Space.Trend.EASES)));
  }

  private static ToDoubleFunction<List<Integer>> weighted(double... weights) {
    return counts -> {
      double sum = 0;
      for (int i = 0; i < counts.size(); i++) {
        sum += weights[i] * (counts.get(i) + 1);
      }
      return sum;
    };
  }

  @Test
  void aLoneCheapFleetFarBelowTheBoundaryIsFound() {
    Formulas judge = new Formulas(weighted(1), n -> n.get(0) == 3 || n.get(0) >= 30 ? -1 : 1);

    assertThat(Search.run(pools(1, 40), judge, EFFORT))
        .extracting(Search.Result::choice, Search.Result::proven)
        .containsExactly(List.of(3), true);
  }

  @Test
  void withNoEffortItBisectsChecksNeighboursAndClaimsNoProof() {
    Formulas judge = new Formulas(weighted(1), n -> n.get(0) == 598 || n.get(0) >= 600 ? -1 : 1);

    Search.Result result = Search.run(pools(1, 1000), judge, 0);

    assertThat(result.choice()).containsExactly(598);
    assertThat(result.proven()).isFalse();
    assertThat(result.tried()).isLessThan(20);
  }

  @Test
  void onSmallSpacesItGivesWhatTryingEveryCandidateGives() {
    Random random = new Random(1);
    for (int study = 0; study < 150; study++) {
      List<Space.Axis> axes = new ArrayList<>();
      for (int axis = 0; axis <= study % 3; axis++) {
        axes.add(
            new Space.Axis(
                1 + random.nextInt(8), List.of(Space.Trend.values()).get(random.nextInt(4))));
      }
      Space space = new Space(axes);
      long seed = study;
      double demand = random.nextInt(30);
      ToDoubleFunction<List<Integer>> capacity = weighted(1, 2, 1.5);
      Formulas judge =
          new Formulas(
              weighted(1 + random.nextInt(3), 1 + random.nextInt(3), random.nextInt(3)),
              n -> demand - capacity.applyAsDouble(n) - 9 * Draws.uniform(seed, "", n.hashCode()));
      judge.pricesKnown = random.nextBoolean();

      Search.Result result = Search.run(space, judge, EFFORT);

      assertThat(result.choice()).as("study " + study).isEqualTo(judge.bestOfAll(space));
      assertThat(result.feasible()).isEqualTo(judge.exact(result.choice()).meetsGoals());
      assertThat(result.proven()).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1, 1, 0, 1000",
    "3.1, 1.9, 1.3, 0, 1000",
    "3.1, 1.9, 1.3, 20, 1000",
    "2, 3, 1, 9, 50"
  })
  void threePoolsOf64TakeUnderOnePercent(double a, double b, double c, int pinned, int budget) {
    ToDoubleFunction<List<Integer>> capacity = weighted(1, 0.6, 0.45);
    Formulas judge =
        new Formulas(
            weighted(a, b, c),
            n -> Math.max(70 - capacity.applyAsDouble(n), pinned - Math.min(n.get(0), n.get(2))));
    judge.overBudget = n -> n.get(0) + n.get(1) / 4 > budget;
    Space space = pools(3, 64);

    Search.Result result = Search.run(space, judge, EFFORT);

    assertThat(result.tried()).isLessThan(64 * 64 * 64 / 100);
    assertThat(judge.exact(result.choice()).objective())
        .isEqualTo(judge.exact(judge.bestOfAll(space)).objective());
    assertThat(result.proven()).isFalse();
  }

  @Test
  void earlyStopsChangeNothingEvenWithoutAProof() {
    for (long seed = 0; seed < 10; seed++) {
      long noise = seed;
      ToDoubleFunction<List<Integer>> capacity = weighted(1, 0.6, 0.45);
      Formulas judge =
          new Formulas(
              weighted(3, 2, 1.3),
              n -> 25 - capacity.applyAsDouble(n) - 4 * Draws.uniform(noise, "", n.hashCode()));
      Search.Result withStops = Search.run(pools(3, 20), judge, 100);
      judge.stops = false;

      assertThat(judge.stopped).isPositive();
      assertThat(Search.run(pools(3, 20), judge, 100)).isEqualTo(withStops);
    }
  }

  @Test
  void aWinnerThatFailsOnFreshSeedsGivesWayToTheNext() {
    Formulas judge = new Formulas(weighted(1), n -> 10 - n.get(0));
    judge.lucky = n -> n.get(0) < 14;

    assertThat(Search.run(pools(1, 40), judge, EFFORT).choice()).containsExactly(14);
  }
}
