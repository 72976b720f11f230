package io.github.xpusim.internal.policies.hami.v25;

import static io.github.xpusim.internal.policies.hami.ChartFiles.or;

import io.github.xpusim.internal.core.text.Suggestions;
import io.github.xpusim.internal.policies.Packing;
import io.github.xpusim.internal.policies.Vendors;
import io.github.xpusim.internal.policies.hami.AscendChip;
import io.github.xpusim.internal.policies.hami.ChartFiles;
import io.github.xpusim.internal.policies.hami.CorePolicy;
import io.github.xpusim.internal.policies.hami.MigTable;
import io.github.xpusim.internal.policies.hami.ResourceNames;
import io.github.xpusim.internal.policies.hami.SchedulerPolicy;
import io.github.xpusim.internal.policies.sharing.Figures;
import io.github.xpusim.spi.Location;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lays the scenario's settings, the device configuration and the Helm values over the chart. */
final class InstallationReader {
  private static final List<String> NAME_KEYS =
      List.of("resourceCountName", "resourceMemoryName", "resourceCoreName");
  private static final List<String> SGPU_NAME_KEYS =
      List.of("resourceVCountName", "resourceVMemoryName", "resourceVCoreName");

  private final Hami25Settings settings;
  private final ChartFiles files;
  private final Notes notes;

  InstallationReader(Hami25Settings settings, Notes notes) {
    this.settings = settings;
    this.files = new ChartFiles(settings.values(), settings.deviceConfig(), notes);
    this.notes = notes;
  }

  Installation read() {
    ChartLint.check(settings, files, notes);
    Map<String, Location> disabled = disabled();
    Nvidia nvidia = nvidia();
    List<VendorRules> vendors = new ArrayList<>();
    vendors.add(nvidia);
    if (!disabled.containsKey(Vendors.ASCEND)) {
      List<AscendChip> table = or(files.config("vnpus"), this::ascendTable, ChartDefaults.ASCEND);
      table.forEach(chip -> vendors.add(new Ascend(chip, table)));
    }
    vendors.add(
        new Cambricon(names("cambricon", NAME_KEYS, "mluResource", "Cores", ChartDefaults.MLU)));
    vendors.add(new Hygon(names("hygon", NAME_KEYS, "dcuResource", "Cores", ChartDefaults.DCU)));
    vendors.add(
        new Iluvatar(
            names("iluvatar", NAME_KEYS, "iluvatarResource", "Core", ChartDefaults.ILUVATAR)));
    vendors.add(new Mthreads(mthreadsNames()));
    vendors.add(new MetaxWhole(text("metax.resourceCountName", ChartDefaults.METAX_WHOLE)));
    vendors.add(
        new MetaxShared(
            names("metax", SGPU_NAME_KEYS, "metaxResource", "Core", ChartDefaults.METAX_SHARED)));
    SchedulerPolicy policy =
        new SchedulerPolicy(
            policy(settings.nodePolicy(), "nodeSchedulerPolicy", SchedulerPolicy.DEFAULT.node()),
            policy(settings.gpuPolicy(), "gpuSchedulerPolicy", SchedulerPolicy.DEFAULT.gpu()));
    return new Installation(policy, nvidia, new Dialect(vendors), disabled);
  }

  private Map<String, Location> disabled() {
    Map<String, Location> disabled = new TreeMap<>();
    for (String vendor : List.of(Vendors.ASCEND, Vendors.MTHREADS)) {
      Tree enabled = files.value("devices." + vendor + ".enabled");
      if (settings.values() != null && !or(enabled, Tree::bool, false)) {
        Location at = enabled.location();
        disabled.put(vendor, enabled.isAbsent() ? new Location(at.file(), 0) : at);
      }
    }
    return Collections.unmodifiableMap(disabled);
  }

  private String policy(@Nullable Packing explicit, String key, String chartDefault) {
    if (explicit != null) {
      return explicit == Packing.BINPACK ? SchedulerPolicy.BINPACK : SchedulerPolicy.SPREAD;
    }
    Tree given = files.value("scheduler.defaultSchedulerPolicy." + key);
    String word = or(given, Tree::text, chartDefault);
    if (!SchedulerPolicy.isKnown(word)) {
      notes.warn(
          "%s: HAMi 2.5 silently reads %s '%s' as %s, and so does xpusim; write binpack or spread."
              .formatted(given.location(), key, word, chartDefault));
    }
    return word;
  }

  private Nvidia nvidia() {
    Nvidia.Capacity capacity = ChartDefaults.CAPACITY;
    Nvidia.Defaults request = ChartDefaults.REQUEST;
    return new Nvidia(
        names("nvidia", NAME_KEYS, "resource", "Cores", ChartDefaults.NVIDIA),
        files.either(
            "nvidia.resourceMemoryPercentageName",
            "resourceMemPercentage",
            Tree::text,
            ChartDefaults.NVIDIA_PERCENT),
        new Nvidia.Capacity(
            plugin("split_count", "deviceSplitCount", Figures::positive, capacity.splitCount()),
            plugin(
                "memory_scaling", "deviceMemoryScaling", this::scaling, capacity.memoryScaling()),
            plugin("core_scaling", "deviceCoreScaling", this::scaling, capacity.coreScaling())),
        new Nvidia.Defaults(
            or(files.config("nvidia.defaultGPUNum"), Figures::notNegative, request.count()),
            or(files.config("nvidia.defaultMemory"), Figures::notNegative, request.memory()),
            or(files.config("nvidia.defaultCores"), Figures::notNegative, request.cores())),
        Objects.requireNonNullElseGet(settings.gpuCorePolicy(), this::corePolicy),
        or(files.config("nvidia.knownMigGeometries"), MigTable::read, ChartDefaults.MIG));
  }

  /** The scenario's own key is read from its tree, so that a bad value is given its line. */
  private <T> T plugin(String setting, String key, Function<Tree, T> read, T chartDefault) {
    T configured = files.either("nvidia." + key, "devicePlugin." + key, read, chartDefault);
    return or(settings.source().get(setting), read, configured);
  }

  private double scaling(Tree value) {
    double scaling = value.number();
    if (scaling < 0.01 || scaling > 10_000) {
      throw value.error(value.text() + " is out of range; write 0.01 to 10000, or 1 for none");
    }
    return scaling;
  }

  private CorePolicy corePolicy() {
    if (or(files.value("devicePlugin.disablecorelimit"), Tree::bool, false)) {
      return CorePolicy.DISABLE;
    }
    return files.either(
        "nvidia.gpuCorePolicy",
        "devices.nvidia.gpuCorePolicy",
        InstallationReader::corePolicyOf,
        CorePolicy.DEFAULT);
  }

  private static CorePolicy corePolicyOf(Tree word) {
    List<String> words = List.of("default", "force", "disable");
    if (!words.contains(word.text().toLowerCase(Locale.ROOT))) {
      throw word.error(Suggestions.unknown("value", word.text(), words));
    }
    return CorePolicy.valueOf(word.text().toUpperCase(Locale.ROOT));
  }

  private List<AscendChip> ascendTable(Tree vnpus) {
    // Later charts keep the rows one level down; ChartLint has warned of such a file.
    Tree rows = vnpus.isMapping() ? vnpus.get("configs") : vnpus;
    return rows.items().stream().map(AscendChip::read).toList();
  }

  private ResourceNames names(
      String section, List<String> keys, String prefix, String coreSuffix, ResourceNames chart) {
    return new ResourceNames(
        files.either(section + "." + keys.get(0), prefix + "Name", Tree::text, chart.count()),
        files.either(section + "." + keys.get(1), prefix + "Mem", Tree::text, chart.memory()),
        files.either(section + "." + keys.get(2), prefix + coreSuffix, Tree::text, chart.cores()));
  }

  private ResourceNames mthreadsNames() {
    return new ResourceNames(
        text("mthreads.resourceCountName", ChartDefaults.MTHREADS.count()),
        text("mthreads.resourceMemoryName", ChartDefaults.MTHREADS.memory()),
        text("mthreads.resourceCoreName", ChartDefaults.MTHREADS.cores()));
  }

  private String text(String configPath, String chartDefault) {
    return or(files.config(configPath), Tree::text, chartDefault);
  }
}
