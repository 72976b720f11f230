package io.github.xpusim.internal.formats.cluster;

import io.github.xpusim.internal.core.text.Quantities;
import io.github.xpusim.internal.core.text.Suggestions;
import io.github.xpusim.internal.policies.azure.shipyard.ShipyardPool;
import io.github.xpusim.spi.Setting;
import io.github.xpusim.spi.Tree;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the nodes of each of Azure's VM sizes have: the sizes that come with xpusim, and a
 * scenario's own.
 */
public final class VmSizes {
  private static final String RESOURCE = "vm-sizes.yaml";

  /** One size. */
  public record Size(
      @Setting("its vCPUs") Tree cpu,
      @Setting("its RAM; no limit if left out") @Nullable Tree memory,
      @Setting(value = "its cards", fallback = "[]") List<DeviceSpec> devices) {}

  private final Map<String, Size> own;

  /** The built-in sizes and these, which replace any of the same name. */
  public VmSizes(Map<String, Size> own) {
    this.own = own;
  }

  private static final class BuiltIn {
    static final Map<String, Size> SIZES = Catalogue.resource(RESOURCE, Size.class);
  }

  /** The size of a pool's nodes, to which its slots are then held. */
  public Size of(ShipyardPool pool) {
    Map<String, Size> sizes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    sizes.putAll(BuiltIn.SIZES);
    sizes.putAll(own);
    String name = pool.vmSize().text();
    Size size = sizes.get(name);
    if (size == null) {
      throw pool.vmSize()
          .error(
              "xpusim does not know the size '"
                  + name
                  + "'; "
                  + Suggestions.closest(name, sizes.keySet())
                      .map(match -> "did you mean '" + match + "'? Otherwise ")
                      .orElse("")
                  + "describe it in the scenario, as in cluster.vm_sizes: {"
                  + name
                  + ": {cpu: 8, memory: 56Gi, devices: [{model: T4}]}}");
    }
    pool.checkSlots(size.cpu().parse(Quantities::cpuMilli));
    return size;
  }
}
