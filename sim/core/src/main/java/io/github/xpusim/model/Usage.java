package io.github.xpusim.model;

import org.jspecify.annotations.Nullable;

/**
 * What a job really uses of each of its cards, where that is known.
 *
 * @param compute in {@link Shares}, or {@link #UNKNOWN}
 * @param memory null if it is not known
 */
public record Usage(int compute, @Nullable DeviceMemory memory) {
  public static final int UNKNOWN = -1;
  public static final Usage NONE = new Usage(UNKNOWN, null);
}
