package io.github.xpusim.spi;

/** Which of the nodes with the best score wins. */
public enum Ties {
  /** The first in the cluster. */
  ORDER,
  /** The first in one seeded permutation. */
  RANK,
  /** One drawn afresh for each job, as in production. */
  RANDOM
}
