package io.github.xpusim.spi;

/**
 * Promises of nodes and cards to waiting jobs, each for the job's estimate: its time limit, or
 * without one its duration. No job starts where it would break another's reservation, or run into
 * an outage that is known in advance.
 */
public interface Reservations {
  /** Whether any waiting job would fit now, were nothing reserved. */
  boolean anyFits();

  /**
   * Reserves the earliest start for the first job to which one can be promised, in each partition.
   */
  void reserveFirst();

  /** Reserves the earliest start for each job that has none, in order. */
  void reserveRest();

  /** Goes once through the jobs that are not due now, and reserves each its earliest start anew. */
  void reserveAgain();

  /** Withdraws every reservation; the jobs go on waiting. */
  void cancelAll();

  /** Goes once through the jobs in order, and starts each that fits now. */
  void startAllThatFit();

  /** Starts the jobs whose time has come, in the order in which their times were set. */
  void startDue();
}
