package io.github.xpusim.model;

/**
 * One row of a workload. Times are milliseconds from time 0.
 *
 * @param durationMs its run time when its demand is met in full, or {@link #FOREVER}
 * @param timeLimitMs the run time after which it is killed, or {@link #FOREVER}
 * @param service whether it lives for its duration whatever compute it gets
 * @param priority higher goes first
 * @param recordedStartMs when it started in production, or {@link #NOT_RECORDED}
 */
public record Job(
    String id,
    long submitMs,
    long durationMs,
    long timeLimitMs,
    boolean service,
    String user,
    String queue,
    int priority,
    Request request,
    Usage usage,
    Speeds speeds,
    long recordedStartMs) {

  public static final long FOREVER = Long.MAX_VALUE;
  public static final long NOT_RECORDED = Long.MIN_VALUE;
}
