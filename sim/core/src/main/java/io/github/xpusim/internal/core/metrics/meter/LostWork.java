package io.github.xpusim.internal.core.metrics.meter;

import io.github.xpusim.internal.core.metrics.Figure;
import io.github.xpusim.internal.core.metrics.Figures;
import io.github.xpusim.internal.core.metrics.JobAttempt;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.MeasuredWindow;
import io.github.xpusim.model.Shares;
import io.github.xpusim.spi.Share;

/**
 * The part of the fleet's time whose work evictions threw away. It errs high: a job counts with all
 * the compute that it booked, or else its whole cards, and on a fleet without cards its whole
 * nodes.
 */
final class LostWork {
  private double cardMs;
  private double nodeMs;

  void add(JobOutcome outcome) {
    if (outcome.attempts().isEmpty()) {
      return;
    }
    for (JobAttempt attempt : outcome.attempts()) {
      for (JobAttempt.Replica replica : attempt.replicas()) {
        nodeMs += (double) attempt.lostMs();
        for (Share share : replica.shares()) {
          double cards =
              share.compute() > 0 ? Math.min(1, (double) share.compute() / Shares.WHOLE) : 1;
          cardMs += (double) attempt.lostMs() * cards;
        }
      }
    }
  }

  void report(MeasuredWindow measured, Figures summary) {
    double lengthMs = (double) (measured.toMs() - measured.fromMs());
    boolean ofCards = summary.get(Figure.CARDS) > 0;
    summary.setRatio(
        Figure.UTILISATION_LOST,
        ofCards ? cardMs : nodeMs,
        lengthMs * summary.get(ofCards ? Figure.CARDS : Figure.NODES));
  }
}
