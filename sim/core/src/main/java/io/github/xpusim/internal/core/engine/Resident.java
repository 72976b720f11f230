package io.github.xpusim.internal.core.engine;

import io.github.xpusim.model.Holding;
import io.github.xpusim.model.Job;
import java.util.List;

/**
 * A pod that was running when its cluster was recorded.
 *
 * @param job a service that never ends, submitted at time 0
 * @param node the position of its node
 */
public record Resident(Job job, int node, List<Holding> holdings) {}
