package io.github.xpusim.internal.formats.cluster;

import io.github.xpusim.internal.core.supply.Provisions;
import io.github.xpusim.internal.formats.slurm.Partitions;
import io.github.xpusim.model.Node;
import java.util.List;

/** Every node that a scenario could have, the pods that they start with, and their life. */
public record Cluster(
    List<Node> nodes, RunningPods runningPods, Provisions provisions, Partitions partitions) {
  /** One without partitions. */
  public Cluster(List<Node> nodes, RunningPods runningPods, Provisions provisions) {
    this(nodes, runningPods, provisions, Partitions.NONE);
  }

  Cluster with(Partitions others) {
    return new Cluster(nodes, runningPods, provisions, others);
  }
}
