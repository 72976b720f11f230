package io.github.xpusim.internal.formats.cluster;

import io.github.xpusim.model.Node;
import java.util.List;

/** The nodes of a scenario, and the pods that they start with. */
public record Cluster(List<Node> nodes, RunningPods runningPods) {}
