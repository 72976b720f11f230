package io.github.xpusim.internal.policies.hami.v25;

import io.github.xpusim.internal.policies.hami.AscendChip;
import io.github.xpusim.internal.policies.hami.Geometry;
import io.github.xpusim.internal.policies.hami.MigTable;
import io.github.xpusim.internal.policies.hami.Partition;
import io.github.xpusim.internal.policies.hami.ResourceNames;
import java.util.List;

/** What HAMi 2.5's Helm chart installs when it is given no values. */
final class ChartDefaults {
  static final Nvidia.Capacity CAPACITY = new Nvidia.Capacity(10, 1, 1);
  static final Nvidia.Defaults REQUEST = new Nvidia.Defaults(1, 0, 0);

  static final ResourceNames NVIDIA = names("nvidia.com/", "gpu", "gpumem", "gpucores");
  static final String NVIDIA_PERCENT = "nvidia.com/gpumem-percentage";
  static final ResourceNames MLU =
      names("cambricon.com/", "vmlu", "mlu.smlu.vmemory", "mlu.smlu.vcore");
  static final ResourceNames DCU = names("hygon.com/", "dcunum", "dcumem", "dcucores");
  static final ResourceNames ILUVATAR = names("iluvatar.ai/", "vgpu", "vcuda-memory", "vcuda-core");
  static final ResourceNames MTHREADS = names("mthreads.com/", "vgpu", "sgpu-memory", "sgpu-core");
  static final ResourceNames METAX_SHARED = names("metax-tech.com/", "sgpu", "vmemory", "vcore");
  static final String METAX_WHOLE = "metax-tech.com/gpu";

  static final MigTable MIG =
      new MigTable(
          List.of(
              new MigTable.Row(
                  List.of("A30"),
                  List.of(
                      Geometry.of(4, "1g.6gb", 6144),
                      Geometry.of(2, "2g.12gb", 12288),
                      Geometry.of(1, "4g.24gb", 24576))),
              new MigTable.Row(
                  List.of("A100-SXM4-40GB", "A100-40GB-PCIe", "A100-PCIE-40GB"),
                  List.of(
                      Geometry.of(7, "1g.5gb", 5120),
                      Geometry.of(3, "2g.10gb", 10240).then(Geometry.of(1, "1g.5gb", 5120)),
                      Geometry.of(2, "3g.20gb", 20480),
                      Geometry.of(1, "7g.40gb", 40960))),
              new MigTable.Row(
                  List.of("A100-SXM4-80GB", "A100-80GB-PCIe", "A100-PCIE-80GB"),
                  List.of(
                      Geometry.of(7, "1g.10gb", 10240),
                      Geometry.of(3, "2g.20gb", 20480).then(Geometry.of(1, "1g.10gb", 10240)),
                      Geometry.of(2, "3g.40gb", 40960),
                      Geometry.of(1, "7g.79gb", 80896)))));

  static final List<AscendChip> ASCEND =
      List.of(
          AscendChip.of(
              "910B",
              "Ascend910A",
              32768,
              32768,
              30,
              new Partition("vir02", 2184, 2),
              new Partition("vir04", 4369, 4),
              new Partition("vir08", 8738, 8),
              new Partition("vir16", 17476, 16)),
          AscendChip.of(
              "910B2",
              "Ascend910B2",
              65536,
              65536,
              24,
              new Partition("vir03_1c_8g", 8192, 3),
              new Partition("vir06_1c_16g", 16384, 6),
              new Partition("vir12_3c_32g", 32768, 12)),
          AscendChip.of(
              "910B3",
              "Ascend910B",
              65536,
              65536,
              20,
              new Partition("vir05_1c_16g", 16384, 5),
              new Partition("vir10_3c_32g", 32768, 10)),
          AscendChip.of(
              "910B4",
              "Ascend910B4",
              32768,
              32768,
              20,
              new Partition("vir05_1c_8g", 8192, 5),
              new Partition("vir10_3c_16g", 16384, 10)),
          AscendChip.of(
              "310P3",
              "Ascend310P",
              21527,
              24576,
              8,
              new Partition("vir01", 3072, 1),
              new Partition("vir02", 6144, 2),
              new Partition("vir04", 12288, 4)));

  private ChartDefaults() {}

  private static ResourceNames names(String domain, String count, String memory, String cores) {
    return new ResourceNames(domain + count, domain + memory, domain + cores);
  }
}
