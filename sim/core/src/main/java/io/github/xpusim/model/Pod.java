package io.github.xpusim.model;

import java.util.List;
import java.util.Map;

/** The parts of a Kubernetes pod that allocators read, as its author wrote them. */
public record Pod(
    String namespace,
    Map<String, String> annotations,
    List<Container> initContainers,
    List<Container> containers) {

  public Pod {
    annotations = SortedCopy.of(annotations);
    initContainers = List.copyOf(initContainers);
    containers = List.copyOf(containers);
  }

  /**
   * One container.
   *
   * @param limits Kubernetes quantities by resource name, without those of the host (CPU, memory)
   */
  public record Container(Map<String, String> limits, boolean privileged) {
    public Container {
      limits = SortedCopy.of(limits);
    }
  }
}
