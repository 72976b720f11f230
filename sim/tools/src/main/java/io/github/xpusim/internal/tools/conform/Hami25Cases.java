package io.github.xpusim.internal.tools.conform;

import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Tree;
import java.util.List;
import java.util.Map;

/** Decisions recorded from HAMi 2.5's scheduler. */
final class Hami25Cases extends HamiCases {
  @Override
  public String name() {
    return "hami-2.5";
  }

  @Override
  Map<String, Tree> settings(Tree config) {
    allowOnly(
        config,
        List.of("nodeSchedulerPolicy", "gpuSchedulerPolicy", "nvidia", "ascend", "mthreads"));
    allowOnly(
        config.get("nvidia"),
        List.of(
            "defaultMemory",
            "defaultCores",
            "defaultGPUNum",
            "deviceSplitCount",
            "deviceMemoryScaling",
            "deviceCoreScaling"));
    return asChartFiles(config, config);
  }

  /** No score is negative, and under spread the engine is given its negation. */
  @Override
  Number recordedScore(Claim<?> claim, double score) {
    return (float) Math.abs(score);
  }
}
