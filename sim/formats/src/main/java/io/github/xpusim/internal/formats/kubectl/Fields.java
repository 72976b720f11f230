package io.github.xpusim.internal.formats.kubectl;

import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The fields of an object that are read. All else is passed over without being stored. */
@FunctionalInterface
interface Fields {
  /** A single value, or for a structure only the fact that it is there. */
  Fields VALUE = key -> null;

  /** A mapping of single values. */
  Fields MAP = key -> VALUE;

  /** Everything, to any depth. */
  Fields ALL = key -> Fields.ALL;

  /** What is read of the value under this key, or of each item if it is a list; null if nothing. */
  @Nullable Fields under(String key);

  static Fields values(String... keys) {
    return matching(Set.of(keys)::contains);
  }

  static Fields matching(Predicate<String> keys) {
    return key -> keys.test(key) ? VALUE : null;
  }

  default Fields and(String name, Fields inner) {
    return key -> key.equals(name) ? inner : under(key);
  }
}
