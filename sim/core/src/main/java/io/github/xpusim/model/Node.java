package io.github.xpusim.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A machine. All its cards are of one vendor.
 *
 * @param position its place in the cluster's order, from 0
 * @param cpuMilli thousandths of a core, or {@link #UNLIMITED}
 * @param memoryBytes host memory, or {@link #UNLIMITED}
 * @param speeds how fast jobs run here when they do not say so themselves
 * @param observed whether it was read from a live cluster, so that its labels are all that it has
 * @param slots how many task slots it has; 0 for no limit
 */
public record Node(
    int position,
    String name,
    String pool,
    long cpuMilli,
    long memoryBytes,
    List<Device> devices,
    Map<String, String> labels,
    Map<String, String> annotations,
    Speeds speeds,
    List<Taint> taints,
    boolean observed,
    int slots) {

  public static final long UNLIMITED = Long.MAX_VALUE;

  /** The label that names a node. */
  public static final String HOSTNAME = "kubernetes.io/hostname";

  public Node {
    devices = List.copyOf(devices);
    labels = SortedCopy.of(labels);
    annotations = SortedCopy.of(annotations);
    taints = List.copyOf(taints);
  }

  /** A node without task slots. */
  public Node(
      int position,
      String name,
      String pool,
      long cpuMilli,
      long memoryBytes,
      List<Device> devices,
      Map<String, String> labels,
      Map<String, String> annotations,
      Speeds speeds,
      List<Taint> taints,
      boolean observed) {
    this(
        position,
        name,
        pool,
        cpuMilli,
        memoryBytes,
        devices,
        labels,
        annotations,
        speeds,
        taints,
        observed,
        0);
  }

  /** A node that a scenario describes. */
  public Node(
      int position,
      String name,
      String pool,
      long cpuMilli,
      long memoryBytes,
      List<Device> devices,
      Map<String, String> labels,
      Map<String, String> annotations,
      Speeds speeds) {
    this(
        position,
        name,
        pool,
        cpuMilli,
        memoryBytes,
        devices,
        labels,
        annotations,
        speeds,
        List.of(),
        false);
  }

  /**
   * The value of a label, or null. As in Kubernetes, every node has a host name, by default its own
   * name.
   */
  public @Nullable String label(String key) {
    return key.equals(HOSTNAME) ? labels.getOrDefault(key, name) : labels.get(key);
  }

  /** The vendor of its cards; empty if it has none. */
  public String vendor() {
    return devices.isEmpty() ? "" : devices.get(0).model().vendor();
  }
}
