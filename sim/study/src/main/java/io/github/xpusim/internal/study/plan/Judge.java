package io.github.xpusim.internal.study.plan;

import java.util.List;

/** Tells a search what its candidates are worth. */
interface Judge {
  /**
   * The least that the candidate's objective can be, as known without simulating: minus infinity if
   * nothing is known, and plus infinity if it is over a budget and so cannot be the answer.
   */
  double floor(List<Integer> candidate);

  /**
   * Simulates candidates, at once where it can.
   *
   * @param mayStop whether {@link Score#STOPPED} will do for one that lacks capacity
   */
  List<Score> score(List<List<Integer>> candidates, boolean mayStop);

  /** Tries a candidate that met the goals on fresh seeds; gives the same score if it passes. */
  Score confirm(List<Integer> candidate, Score score);

  /** Whether more capacity improves the objective, as it does a wait and does not a price. */
  boolean rewardsCapacity();
}
