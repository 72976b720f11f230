package io.github.xpusim.internal.policies.azure;

import io.github.xpusim.spi.Setting;
import io.github.xpusim.spi.Tree;
import java.time.Duration;
import java.util.Map;

/** The keys of an {@code azure} autoscaler. */
public record AzureSettings(
    Tree source,
    @Setting(
            value = "the autoscale formula; or name its file with formula_file",
            fileKey = "formula_file")
        Tree formula,
    @Setting(value = "the text for each {{name}} in the formula", fallback = "{}")
        Map<String, String> parameters,
    @Setting(value = "the time between evaluations, from 5m to 168h", fallback = "15m")
        Duration interval,
    @Setting(value = "how late a sample reaches the formula", fallback = "30s") Duration sampleLag,
    @Setting(value = "how long retaineddata keeps a node after its last task", fallback = "7d")
        Duration dataRetention) {

  public AzureSettings {
    checkInterval(source.get("interval"), interval);
  }

  /** Holds an evaluation interval to Batch's limits (autoscale-formula.md, section 1). */
  public static void checkInterval(Tree where, Duration interval) {
    if (interval.compareTo(Duration.ofMinutes(5)) < 0
        || interval.compareTo(Duration.ofDays(7)) > 0) {
      throw where.error(
          "Batch refuses an interval of "
              + interval.toSeconds()
              + " s; use one from 5 minutes to 168 hours");
    }
  }
}
