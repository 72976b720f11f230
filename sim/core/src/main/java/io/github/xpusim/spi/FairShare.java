package io.github.xpusim.spi;

import io.github.xpusim.model.Job;
import java.util.function.Function;

/**
 * Orders jobs by how much of the cluster their owners have used lately, least first. A job's use is
 * the larger of its shares of the cluster's cards and of its CPUs, for as long as it runs.
 *
 * @param owner whose use a job counts as, such as its user
 * @param halfLifeMs the time in which past use comes to count half
 * @param periodMs the least time between two revisions of the order
 */
public record FairShare(Function<Job, String> owner, long halfLifeMs, long periodMs) {}
