package io.github.xpusim.internal.core.metrics;

import io.github.xpusim.model.Shares;
import io.github.xpusim.spi.Share;

/**
 * The part of the fleet's time whose work evictions threw away. It errs high: a job counts with all
 * the compute that it booked, or else its whole cards, and on a fleet without cards its whole
 * nodes.
 */
final class LostUse {
  private double cardMs;
  private double nodeMs;

  void add(JobOutcome outcome) {
    for (Attempt attempt : outcome.attempts()) {
      for (Attempt.Replica replica : attempt.replicas()) {
        nodeMs += (double) attempt.lostMs();
        for (Share share : replica.shares()) {
          double cards =
              share.compute() > 0 ? Math.min(1, (double) share.compute() / Shares.WHOLE) : 1;
          cardMs += (double) attempt.lostMs() * cards;
        }
      }
    }
  }

  void report(Window measured, Figures summary) {
    double lengthMs = (double) (measured.toMs() - measured.fromMs());
    boolean ofCards = summary.get(Figure.CARDS) > 0;
    summary.setRatio(
        Figure.UTILISATION_LOST,
        ofCards ? cardMs : nodeMs,
        lengthMs * summary.get(ofCards ? Figure.CARDS : Figure.NODES));
  }
}
