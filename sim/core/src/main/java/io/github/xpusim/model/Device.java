package io.github.xpusim.model;

/**
 * One card of a node. Its index is its position in {@link Node#devices}.
 *
 * @param id what a pod calls it to ask for this very card
 * @param numa the NUMA node that it is attached to
 */
public record Device(String id, DeviceModel model, int numa, Registration registration) {}
