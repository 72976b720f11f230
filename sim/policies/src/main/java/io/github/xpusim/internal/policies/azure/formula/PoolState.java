package io.github.xpusim.internal.policies.azure.formula;

import java.time.Instant;

/** All that one evaluation can see. */
public interface PoolState {
  Instant now();

  /** The pool's dedicated target before the evaluation. */
  int dedicatedTarget();

  int lowPriorityTarget();

  /** The value at this moment of a metric that {@linkplain Metric#isLive is live}. */
  double live(Metric metric);

  Series samples(Metric metric);

  /** The instant of the metric's sample number 0. */
  Instant origin(Metric metric);

  /** The next value of {@code rand()}. */
  double random();
}
