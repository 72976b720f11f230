package io.github.xpusim.model;

import org.jspecify.annotations.Nullable;

/**
 * A Kubernetes toleration.
 *
 * @param key empty for any
 * @param value null for any, as with the operator Exists
 * @param effect empty for any
 */
public record Toleration(String key, @Nullable String value, String effect) {
  public boolean tolerates(Taint taint) {
    return (key.isEmpty() || key.equals(taint.key()))
        && (value == null || value.equals(taint.value()))
        && (effect.isEmpty() || effect.equals(taint.effect()));
  }
}
