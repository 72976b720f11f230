package io.github.xpusim.internal.tools.validate;

import io.github.xpusim.internal.core.engine.WorkloadProfile;
import io.github.xpusim.internal.core.text.NoteBook;
import io.github.xpusim.internal.formats.cluster.CardSpec;
import io.github.xpusim.internal.formats.cluster.Catalogue;
import io.github.xpusim.internal.formats.cluster.Cluster;
import io.github.xpusim.internal.formats.cluster.ClusterSpec;
import io.github.xpusim.internal.formats.cluster.Inventories;
import io.github.xpusim.internal.formats.cluster.MachineList;
import io.github.xpusim.internal.formats.cluster.OpenbNodes;
import io.github.xpusim.internal.formats.io.InputFiles;
import io.github.xpusim.internal.formats.io.ReadingSpec;
import io.github.xpusim.internal.formats.kubectl.Dump;
import io.github.xpusim.internal.formats.ondemand.FormFiles;
import io.github.xpusim.internal.formats.settings.Binder;
import io.github.xpusim.internal.formats.settings.Extensions;
import io.github.xpusim.internal.formats.settings.Trees;
import io.github.xpusim.internal.formats.settings.Yaml;
import io.github.xpusim.internal.formats.slurm.SlurmInventory;
import io.github.xpusim.internal.formats.trace.JobStream;
import io.github.xpusim.internal.formats.workload.Workload;
import io.github.xpusim.internal.formats.workload.WorkloadContext;
import io.github.xpusim.internal.formats.workload.WorkloadSpec;
import io.github.xpusim.internal.formats.workload.Workloads;
import io.github.xpusim.internal.policies.azure.shipyard.ShipyardPool;
import io.github.xpusim.internal.policies.hami.Release;
import io.github.xpusim.internal.tools.form.FormCheck;
import io.github.xpusim.internal.tools.formula.FormulaFile;
import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.spi.Allocator;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Location;
import io.github.xpusim.spi.Tree;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Works out what a file is, and reads it as a scenario would. */
public final class Validator {
  private static final Set<String> DEVICE_CONFIG_KEYS =
      Set.of("nvidia", "cambricon", "hygon", "metax", "mthreads", "iluvatar", "vnpus");
  private static final Pattern VALUES_KEY =
      Pattern.compile(
          "scheduler|devicePlugin|devices|global|schedulerName|\\w*[rR]esource(Name|Mem|Core)\\w*");

  private final Path file;
  private final Extensions extensions;
  private final InputFiles files;
  private final NoteBook notes = new NoteBook();
  private final Binder binder;

  private final Tree settings;

  private Validator(Path file, Tree settings, Extensions extensions) {
    this.settings = settings;
    this.file = file;
    this.extensions = extensions;
    this.files = InputFiles.beside(file).savedAs(ReadingSpec.glance(settings));
    this.binder = new Binder(files, extensions, notes);
  }

  /**
   * Checks one file.
   *
   * @param settings the keys that would stand beside a trace or an inventory in a scenario
   * @throws InputException if it is not valid
   */
  public static Verdict check(Path file, Tree settings, Extensions extensions) {
    return new Validator(file, settings, extensions).check();
  }

  private Verdict check() {
    if (FormFiles.recognises(files, file)) {
      return Verdict.of("an Open OnDemand form", FormCheck.alone(files, file, notes), notes);
    }
    if (Dump.recognises(files, file)) {
      return inventory("a kubectl dump");
    }
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);

    Optional<SlurmInventory.Kind> slurm =
        SlurmInventory.kindOf(
            files, file, Tree.absent(new Location(file.toString(), 0), "columns"));
    if (slurm.isPresent() && !Workloads.looksLikeTrace(files, file)) {
      return inventory(
          slurm.get() == SlurmInventory.Kind.CONF ? "a slurm.conf" : "an sinfo listing");
    }
    if (CloudsCheck.recognises(files, file)) {
      return CloudsCheck.of(files, file);
    }
    if (name.endsWith(".yaml")
        || name.endsWith(".yml")
        || (name.endsWith(".json") && !Workloads.looksLikeTrace(files, file))) {
      return settings(Yaml.load(files, file));
    }
    if (MachineList.of(files, file).isPresent()) {
      return inventory("a public trace's machine list");
    }
    if (FormulaFile.recognises(files, file)) {
      return AzureCheck.ofFormula(file);
    }
    return isNodeList() ? inventory("an openb node list") : trace();
  }

  private Verdict settings(Tree tree) {
    if (!settings.entries().isEmpty()) {
      throw settings.error(
          "these options apply only to a trace or an inventory; in a scenario, write them beside 'trace' or 'file'");
    }
    if (tree.isList()
        && tree.items().stream()
            .anyMatch(item -> item.isMapping() && !item.get("chipName").isAbsent())) {
      return allocatorFile("vxpu's template tables", "vxpu", "templates");
    }
    Set<String> keys = tree.isMapping() ? tree.entries().keySet() : Set.of();
    if (keys.contains(ShipyardPool.ROOT)) {
      return AzureCheck.ofPool(file, tree);
    }
    if (!keys.contains("cluster") && !keys.contains("workload") && !keys.contains("policies")) {
      if (keys.stream().anyMatch(VALUES_KEY.asMatchPredicate())) {
        return allocatorFile("HAMi's Helm values", Release.of(tree).allocator(), "values");
      }
      if (keys.stream().anyMatch(DEVICE_CONFIG_KEYS::contains) || keys.contains("data")) {
        return allocatorFile(
            "HAMi's device configuration", Release.of(tree).allocator(), "device_config");
      }
      if (!keys.isEmpty()
          && tree.entries().values().stream()
              .allMatch(card -> card.isMapping() && !card.get("vendor").isAbsent())) {
        return catalogue(tree);
      }
    }
    return ScenarioCheck.of(file, extensions);
  }

  private Verdict allocatorFile(String kind, String type, String key) {
    // Placed in the file itself, these settings would make each of its other keys look set by hand.
    Tree own = Tree.mapping(new Location("validate " + file, 0), "", naming(key).entries());
    binder.bind(
        Trees.with(own, "type", Tree.scalar(own.location(), "type", type)), Allocator.class);
    return Verdict.of(
        kind,
        List.of(
            "use it with: allocator: {type: "
                + type
                + ", "
                + key
                + ": "
                + file.getFileName()
                + "}"),
        notes);
  }

  private Verdict catalogue(Tree tree) {
    Map<String, CardSpec> cards = new LinkedHashMap<>();
    tree.entries().forEach((name, card) -> cards.put(name, binder.bind(card, CardSpec.class)));
    Catalogue.builtIn().with(cards);
    return Verdict.of(
        "a catalogue of cards", List.of("models: " + String.join(", ", cards.keySet())), notes);
  }

  private boolean isNodeList() {
    Tree columns = settings.get("columns");
    return columns.isMapping()
        ? !columns.get("sn").isAbsent()
        : !Workloads.looksLikeTrace(files, file) && OpenbNodes.recognises(files, file);
  }

  /** The file as a scenario's source or inventory, with the settings beside it. */
  private Tree described(String key) {
    Map<String, Tree> entries = new LinkedHashMap<>(settings.entries());
    entries.putAll(naming(key).entries());
    return Trees.like(naming(key), entries);
  }

  private Verdict inventory(String kind) {
    Cluster cluster =
        binder
            .bind(
                Trees.with(naming("inventory"), "inventory", described("file")), ClusterSpec.class)
            .build(
                Catalogue.builtIn(),
                new Inventories(files, extensions.defaultDialects()),
                new Binder(files, extensions, notes),
                ZoneOffset.UTC,
                notes);
    return Verdict.of(kind, Descriptions.of(cluster), notes);
  }

  private Verdict trace() {
    List<DeviceModel> models =
        Catalogue.builtIn().entries().stream().map(Catalogue.Entry::model).toList();
    WorkloadContext context =
        new WorkloadContext(
            files, null, ZoneOffset.UTC, List.of(), models, extensions.defaultDialects());
    try (Workloads workloads = new Workloads();
        Workload workload =
            workloads.build(
                List.of(binder.bind(described("trace"), WorkloadSpec.class)), context, 1);
        JobStream jobs = workload.open()) {
      WorkloadProfile profile = WorkloadProfile.of(jobs::next);
      workload.notes().forEach(notes::add);
      profile.describeDemand(notes);
      return Verdict.of("a trace", List.of(Descriptions.of(profile)), notes);
    }
  }

  /** Settings whose one key names the file. */
  private Tree naming(String key) {
    Location place = new Location(file.toString(), 0);
    return Tree.mapping(
        place, "", Map.of(key, Tree.scalar(place, key, String.valueOf(file.getFileName()))));
  }
}
