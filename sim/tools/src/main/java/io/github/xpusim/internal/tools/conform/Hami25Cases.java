package io.github.xpusim.internal.tools.conform;

import io.github.xpusim.internal.formats.settings.Trees;
import io.github.xpusim.internal.policies.hami.Pick;
import io.github.xpusim.internal.policies.hami.Placement;
import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Tree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Decisions recorded from HAMi 2.5's scheduler. */
final class Hami25Cases extends PlacementCases {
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
    // Of a file, the settings keep only what they read, so the whole config can stand in each
    // place.
    Tree scheduler = Trees.like(config, Map.of("defaultSchedulerPolicy", config));
    return Map.of(
        "values",
        Trees.like(config, Map.of("scheduler", scheduler, "devices", config)),
        "device_config",
        config);
  }

  /** No score is negative, and under spread the engine is given its negation. */
  @Override
  Number recordedScore(double score) {
    return (float) Math.abs(score);
  }

  @Override
  void describe(Booking<?> booking, List<List<Object>> byContainer) {
    for (Pick pick : booking instanceof Placement placement ? placement.picks() : List.<Pick>of()) {
      Map<String, Object> entry = new LinkedHashMap<>();
      entry.put("index", pick.card());
      entry.put("memory", pick.memory());
      entry.put("cores", pick.cores());
      if (pick.template() != null) {
        entry.put("template", pick.template());
      }
      if (pick.hasSlot()) {
        entry.put("slot", List.of(pick.geometry(), pick.slot()));
      }
      byContainer.get(pick.container()).add(entry);
    }
  }
}
