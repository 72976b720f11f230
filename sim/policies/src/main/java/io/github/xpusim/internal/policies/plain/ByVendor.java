package io.github.xpusim.internal.policies.plain;

import io.github.xpusim.internal.policies.Vendors;
import io.github.xpusim.model.Node;
import io.github.xpusim.spi.Allocator;
import io.github.xpusim.spi.AllocatorType;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.PodDialect;
import io.github.xpusim.spi.Rules;
import io.github.xpusim.spi.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each vendor's nodes to an allocator of their own. */
public final class ByVendor implements AllocatorType<ByVendor.Settings> {

  /** The allocator of each vendor. */
  public record Settings(
      @Setting("the allocator of NVIDIA nodes") @Nullable Allocator nvidia,
      @Setting(
              value = "the allocator of Ascend nodes",
              keys = {"ascend", "huawei"})
          @Nullable Allocator ascend,
      @Setting(
              value = "the allocator of MLU nodes",
              keys = {"mlu", "cambricon"})
          @Nullable Allocator mlu,
      @Setting(
              value = "the allocator of DCU nodes",
              keys = {"dcu", "hygon"})
          @Nullable Allocator dcu,
      @Setting("the allocator of Iluvatar nodes") @Nullable Allocator iluvatar,
      @Setting("the allocator of Metax nodes") @Nullable Allocator metax,
      @Setting("the allocator of Moore Threads nodes") @Nullable Allocator mthreads,
      @Setting(value = "the allocator of all other nodes", keys = "default", fallback = "first-fit")
          Allocator others) {

    private Allocator of(Node node) {
      Allocator named =
          switch (node.vendor()) {
            case Vendors.NVIDIA -> nvidia;
            case Vendors.ASCEND -> ascend;
            case Vendors.MLU -> mlu;
            case Vendors.DCU -> dcu;
            case Vendors.ILUVATAR -> iluvatar;
            case Vendors.METAX -> metax;
            case Vendors.MTHREADS -> mthreads;
            default -> null;
          };
      return named != null ? named : others;
    }
  }

  @Override
  public String name() {
    return "by-vendor";
  }

  @Override
  public String summary() {
    return "A different allocator for each vendor's nodes.";
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public Allocator create(Settings settings, Notes notes) {
    return new Split(settings);
  }

  private record Split(Settings owners) implements Allocator {
    @Override
    public Rules<?> rulesFor(Node node) {
      return owners.of(node).rulesFor(node);
    }

    @Override
    public List<PodDialect> dialects() {
      return Stream.of(
              owners.nvidia,
              owners.ascend,
              owners.mlu,
              owners.dcu,
              owners.iluvatar,
              owners.metax,
              owners.mthreads,
              owners.others)
          .filter(Objects::nonNull)
          .flatMap(allocator -> allocator.dialects().stream())
          .toList();
    }

    @Override
    public void review(List<Node> nodes, Notes notes) {
      Map<Allocator, List<Node>> owned =
          nodes.stream()
              .collect(Collectors.groupingBy(owners::of, LinkedHashMap::new, Collectors.toList()));
      owned.forEach((allocator, theirs) -> allocator.review(theirs, notes));
      if (owned.size() > 1) {
        notes.assume(
            "Under by-vendor, for a job that several allocators could place, each picks its best node and"
                + " the tie rule chooses among those, since their scores cannot be compared.");
      }
    }
  }
}
