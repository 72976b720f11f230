package io.github.xpusim.model;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** Immutable maps that iterate in key order, since no result may depend on hash order. */
final class SortedCopy {
  private SortedCopy() {}

  static <V> Map<String, V> of(Map<String, V> map) {
    return map.size() <= 1 ? Map.copyOf(map) : Collections.unmodifiableMap(new TreeMap<>(map));
  }
}
