package io.github.xpusim.spi;

/**
 * The waiting jobs, in their queue's order, for the length of the call that is given them. A job
 * that the scenario's quotas hold back is passed over. Where the policy {@link
 * QueuePolicy#preempts}, a job that does not fit may be started in the place of others.
 */
public interface Backlog {
  boolean isEmpty();

  /**
   * Starts the first job if it fits now, and says whether one started. A first job that names a
   * partition and does not fit holds back only that partition's nodes, so the first of another may
   * start instead.
   */
  boolean startFirst();

  /** Starts the earliest job that fits now, and says whether there was one. */
  boolean startFirstThatFits();

  /** Gives up on the first job, even one that a quota holds back. */
  void dropFirst(String reason);

  /**
   * The same jobs, with a calendar of the nodes.
   *
   * @throws IllegalStateException unless the policy {@link QueuePolicy#backfills}
   */
  Reservations reservations();
}
