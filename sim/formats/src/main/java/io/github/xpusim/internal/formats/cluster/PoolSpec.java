package io.github.xpusim.internal.formats.cluster;

import io.github.xpusim.internal.core.text.Quantities;
import io.github.xpusim.internal.formats.trace.SpeedParser;
import io.github.xpusim.internal.policies.Vendors;
import io.github.xpusim.model.Device;
import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Speeds;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.Setting;
import io.github.xpusim.spi.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Alike nodes. */
public record PoolSpec(
    Tree source,
    @Setting(value = "how many nodes", fallback = "1") int count,
    @Setting("a node's cores; no limit if left out") @Nullable Tree cpu,
    @Setting("a node's host memory; no limit if left out") @Nullable Tree memory,
    @Setting(value = "a node's cards, all of one vendor", fallback = "[]") List<DeviceSpec> devices,
    @Setting(value = "what node selectors match", fallback = "{}") Map<String, String> labels,
    @Setting(value = "node annotations, such as Metax's topology", fallback = "{}")
        Map<String, String> annotations,
    @Setting("how vxpu shares Ascend cards: soft (the default) or hard") @Nullable Tree vnpuMode,
    @Setting("how fast jobs run here when they give no speed of their own") @Nullable Tree speed) {

  private static final int MOST_NODES = 1_000_000;

  public PoolSpec {
    if (count < 0 || count > MOST_NODES) {
      throw source.get("count").error("a pool can have 0 to 1,000,000 nodes");
    }
  }

  /** Appends the pool's nodes to the cluster. */
  void addTo(List<Node> cluster, String name, Catalogue catalogue, Notes notes) {
    List<Device> cards = cards(devices, count, vnpuMode, catalogue, notes);
    Speeds speeds = speed == null ? Speeds.NONE : speeds(speed, cards, catalogue);
    long cpuMilli = cpu == null ? Node.UNLIMITED : cpu.parse(Quantities::cpuMilli);
    long memoryBytes = memory == null ? Node.UNLIMITED : memory.parse(Quantities::bytes);
    for (int n = 0; n < count; n++) {
      String node = name + "-" + n;
      List<Device> own = new ArrayList<>();
      for (Device card : cards) {
        String id = card.id().isEmpty() ? node + "-" + own.size() : card.id();
        own.add(new Device(id, card.model(), card.numa(), card.registration()));
      }
      cluster.add(
          new Node(
              cluster.size(), node, name, cpuMilli, memoryBytes, own, labels, annotations, speeds));
    }
  }

  static Speeds speeds(Tree speed, List<Device> cards, Catalogue catalogue) {
    return SpeedParser.parse(speed, catalogue.modelsWith(cards));
  }

  /** The cards of one of {@code count} nodes, with empty ids where the default applies. */
  static List<Device> cards(
      List<DeviceSpec> devices,
      int count,
      @Nullable Tree vnpuMode,
      Catalogue catalogue,
      Notes notes) {
    List<Device> cards = new ArrayList<>();
    for (DeviceSpec spec : devices) {
      DeviceModel model = spec.model(catalogue, notes);
      if (!cards.isEmpty() && !cards.get(0).model().vendor().equals(model.vendor())) {
        throw spec.source()
            .error("a node's cards must be of one vendor; give each vendor a pool of its own");
      }
      if (spec.id() != null && (long) spec.count() * count > 1) {
        throw spec.source()
            .get("id")
            .error("names one card, so the pool's count and this count must be 1");
      }
      Device card =
          new Device(
              Objects.requireNonNullElse(spec.id(), ""),
              model,
              spec.numa(),
              spec.registration(model, vnpuMode));
      cards.addAll(Collections.nCopies(spec.count(), card));
    }
    if (vnpuMode != null
        && !cards.isEmpty()
        && !cards.get(0).model().vendor().equals(Vendors.ASCEND)) {
      throw vnpuMode.error("applies to Ascend cards only; remove it");
    }
    return cards;
  }
}
