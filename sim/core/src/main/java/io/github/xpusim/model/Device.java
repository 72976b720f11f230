package io.github.xpusim.model;

/** One card of a node. Its index is its position in {@link Node#devices}. */
public record Device(String id, DeviceModel model, int numa, Registration registration) {}
