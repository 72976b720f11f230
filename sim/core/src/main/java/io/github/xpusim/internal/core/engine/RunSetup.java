package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.fragmentation.PopularShapes;
import io.github.xpusim.internal.core.metrics.Window;
import io.github.xpusim.internal.core.quota.Quotas;
import io.github.xpusim.internal.core.supply.Supply;
import io.github.xpusim.spi.QueuePolicy;

/**
 * Everything that a run depends on, but its jobs.
 *
 * @param checkpointMs the checkpoint interval of jobs that give none; with 0 they start over
 * @param contention whether a job slows when it gets less compute than it demands
 * @param limitMs the time at which the run stops, finished or not
 */
public record RunSetup(
    Site site,
    QueuePolicy queue,
    Quotas quotas,
    long checkpointMs,
    boolean contention,
    OnMemoryExhausted onMemoryExhausted,
    Window window,
    long limitMs,
    PopularShapes popularShapes,
    Supply.Plan supply) {

  /** Whether a job may lose its nodes before it ends. */
  public boolean evicts() {
    return preempts() || supply.evicts();
  }

  boolean preempts() {
    return queue.preempts() || quotas.anyReclaims();
  }
}
