package io.github.xpusim.internal.study;

import io.github.xpusim.internal.core.metrics.Figure;
import io.github.xpusim.internal.core.metrics.Figures;
import io.github.xpusim.internal.formats.results.Numbers;
import java.util.List;
import java.util.Set;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** One policy against the baseline, at one point of the sweep, paired by seed. */
final class Comparison {
  static final List<String> COLUMNS =
      List.of("policy", "metric", "mean", "difference", "low", "high", "method", "n", "verdict");

  private static final List<Figure> METRICS =
      List.of(
          Figure.UNSERVED,
          Figure.WAIT_MEAN_S,
          Figure.WAIT_P95_S,
          Figure.TURNAROUND_P95_S,
          Figure.ALLOCATION,
          Figure.UTILISATION,
          Figure.FRAGMENTATION);
  private static final List<Figure> PACKING_METRICS =
      List.of(Figure.UNSERVED, Figure.ALLOCATION, Figure.FRAGMENTATION);
  private static final Set<Figure> LOWER_BOUNDS_IF_UNFINISHED =
      Set.of(Figure.WAIT_MEAN_S, Figure.WAIT_P95_S, Figure.TURNAROUND_P95_S);
  private static final double CONFIDENCE = 0.95;

  private final List<Figures> baseline;
  private final List<Figures> policy;
  private final boolean packing;

  /** Takes each side's figures in the order of the seeds. */
  Comparison(List<Figures> baseline, List<Figures> policy, boolean packing) {
    this.packing = packing;
    this.baseline = baseline;
    this.policy = policy;
  }

  /** A row for each metric, without the policy's name. */
  List<List<String>> rows() {
    boolean seedsMatter = varies(baseline) || varies(policy);
    return (packing ? PACKING_METRICS : METRICS)
        .stream().map(metric -> row(metric, seedsMatter)).toList();
  }

  private List<String> row(Figure metric, boolean seedsMatter) {
    SummaryStatistics differences = new SummaryStatistics();
    for (int i = 0; i < policy.size(); i++) {
      differences.addValue(policy.get(i).get(metric) - baseline.get(i).get(metric));
    }
    double difference = differences.getMean();
    boolean hasInterval = seedsMatter && !Double.isNaN(difference);
    double margin = Double.NaN;
    if (hasInterval) {
      double quantile =
          new TDistribution(null, policy.size() - 1)
              .inverseCumulativeProbability((1 + CONFIDENCE) / 2);
      margin = quantile * differences.getStandardDeviation() / Math.sqrt(policy.size());
    }
    return List.of(
        metric.column(),
        Numbers.of(mean(policy, metric)),
        Numbers.of(difference),
        Numbers.of(difference - margin),
        Numbers.of(difference + margin),
        hasInterval ? "seeds" : "none",
        hasInterval ? Integer.toString(policy.size()) : "1",
        Math.abs(difference) > margin ? verdict(metric, difference) : "unclear");
  }

  /** For a difference that is more than noise. */
  private String verdict(Figure metric, double difference) {
    if (packing) {
      // Allocation weighs the jobs served by their size; a count of them favours no direction.
      boolean gains = (metric == Figure.ALLOCATION) == (difference > 0);
      return metric == Figure.UNSERVED ? "unclear" : gains ? "better" : "worse";
    }
    boolean wins = (metric == Figure.UTILISATION) == (difference > 0);
    boolean onlyABound =
        LOWER_BOUNDS_IF_UNFINISHED.contains(metric)
            && mean(wins ? policy : baseline, Figure.UNFINISHED) > 0;
    boolean servesFewer = mean(policy, Figure.UNSERVED) > mean(baseline, Figure.UNSERVED);
    if (metric == Figure.ALLOCATION || onlyABound || (wins && servesFewer)) {
      return "unclear";
    }
    return wins ? "better" : "worse";
  }

  private static boolean varies(List<Figures> runs) {
    return METRICS.stream()
        .anyMatch(metric -> runs.stream().map(run -> run.get(metric)).distinct().count() > 1);
  }

  private static double mean(List<Figures> runs, Figure metric) {
    return runs.stream().mapToDouble(run -> run.get(metric)).average().orElse(Double.NaN);
  }
}
