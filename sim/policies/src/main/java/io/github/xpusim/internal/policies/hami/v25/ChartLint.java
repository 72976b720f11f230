package io.github.xpusim.internal.policies.hami.v25;

import io.github.xpusim.internal.policies.hami.ChartFiles;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.Tree;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a user's chart files probably mean to say, and HAMi 2.5 does not hear. */
final class ChartLint {
  private static final List<String> CAPACITY_KEYS =
      List.of("deviceSplitCount", "deviceMemoryScaling", "deviceCoreScaling");
  private static final List<String> POLICY_KEYS =
      List.of("nodeSchedulerPolicy", "gpuSchedulerPolicy");
  private static final List<String> TOP_KEYS =
      List.of(
          "devicePlugin",
          "resourceName",
          "resourceMem",
          "resourceMemPercentage",
          "resourceCores",
          "mluResourceName",
          "mluResourceMem",
          "mluResourceCores",
          "dcuResourceName",
          "dcuResourceMem",
          "dcuResourceCores",
          "iluvatarResourceName",
          "iluvatarResourceMem",
          "iluvatarResourceCore",
          "metaxResourceName",
          "metaxResourceMem",
          "metaxResourceCore");
  private static final Pattern RELEASE = Pattern.compile("v?(\\d+\\.\\d+)\\b.*");

  private ChartLint() {}

  static void check(Hami25Settings settings, ChartFiles files, Notes notes) {
    warnIfUnread(settings.values(), "the chart's values.yaml", notes);
    warnIfUnread(settings.deviceConfig(), "the scheduler's device-config.yaml", notes);
    warnOfOtherRelease(files, notes);

    files.warnOfSlips("", TOP_KEYS);
    files.warnOfSlips("devicePlugin", CAPACITY_KEYS);
    files.warnOfSlips("devicePlugin", List.of("disablecorelimit"));
    files.warnOfSlips("scheduler", List.of("defaultSchedulerPolicy"));
    files.warnOfSlips("scheduler.defaultSchedulerPolicy", POLICY_KEYS);
    files.warnOfSlips("devices.ascend", List.of("enabled"));
    files.warnOfSlips("devices.mthreads", List.of("enabled"));
    files.warnOfSlips("devices.nvidia", List.of("gpuCorePolicy"));
    files.warnOfMisplaced("", "devicePlugin", CAPACITY_KEYS);
    files.warnOfMisplaced("scheduler", "scheduler.defaultSchedulerPolicy", POLICY_KEYS);

    Tree strategy = files.value("devicePlugin.migStrategy");
    if (!strategy.isAbsent() && !strategy.text().equals("none")) {
      notes.warn(
          strategy.location()
              + ": migStrategy concerns the node's runtime, and is not modelled. For HAMi's"
              + " dynamic MIG, give the cards the mode mig.");
    }
    for (String path : List.of("scheduler.nodeLabelSelector", "devicePlugin.nvidianodeSelector")) {
      if (!files.value(path).isAbsent()) {
        notes.assume("Every node is taken to have the labels that HAMi's " + path + " asks for.");
      }
    }
  }

  private static void warnIfUnread(@Nullable Tree file, String expected, Notes notes) {
    if (file != null && !holdsValue(file)) {
      notes.warn(
          "%s: nothing here bears on HAMi's placement, so the chart's defaults apply. Is it %s?"
              .formatted(file.location().file(), expected));
    }
  }

  private static boolean holdsValue(Tree tree) {
    return tree.isMapping()
        ? tree.entries().values().stream().anyMatch(ChartLint::holdsValue)
        : !tree.isAbsent();
  }

  private static void warnOfOtherRelease(ChartFiles files, Notes notes) {
    Stream<Tree> versions =
        Stream.of(files.value("version"), files.value("global.imageTag"))
            .filter(ChartLint::namesOtherRelease);
    Stream<Tree> laterValues =
        Stream.of(files.value("metaxsGPUTopologyAware"), files.value("devices.iluvatar.enabled"))
            .filter(Tree::isScalar);
    Stream.concat(versions, laterValues).findFirst().ifPresent(sign -> warnOfRelease(sign, notes));
    Stream.concat(
            Stream.of(files.config("nvidia.memoryFactor")).filter(Tree::isScalar),
            Stream.of(files.config("vnpus")).filter(Tree::isMapping))
        .findFirst()
        .ifPresent(sign -> warnOfRelease(sign, notes));
  }

  private static boolean namesOtherRelease(Tree version) {
    Matcher release = RELEASE.matcher(version.isScalar() ? version.text() : "");
    return release.matches() && !release.group(1).equals("2.5");
  }

  private static void warnOfRelease(Tree sign, Notes notes) {
    notes.warn(
        "%s: %s%s shows that this file is for another release of HAMi than 2.5."
                .formatted(sign.location(), sign.name(), sign.isScalar() ? " " + sign.text() : "")
            + " hami-2.5 applies the rules of 2.5 to it, and other releases decide differently.");
  }
}
