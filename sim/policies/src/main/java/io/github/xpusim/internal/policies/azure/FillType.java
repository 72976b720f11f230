package io.github.xpusim.internal.policies.azure;

import java.util.Locale;

/** Which node with free slots Batch gives a task (shipyard-pool.md, section 5). */
public enum FillType {
  PACK,
  SPREAD;

  /** The annotation in which a node of a Shipyard pool carries its pool's choice. */
  public static final String ANNOTATION = "xpusim/node-fill-type";

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
