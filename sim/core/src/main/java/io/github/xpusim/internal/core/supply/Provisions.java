package io.github.xpusim.internal.core.supply;

import java.util.List;

/**
 * All that a scenario says of how its nodes come and go, and of what they cost.
 *
 * @param terms by the position of the node; empty if none has any
 */
public record Provisions(List<Terms> terms, List<ScaledPools> scaled, List<FleetEvent> events) {
  public static final Provisions NONE = new Provisions(List.of(), List.of(), List.of());

  public Terms termsOf(int position) {
    return terms.isEmpty() ? Terms.NONE : terms.get(position);
  }

  /** Whether the node at this position exists only while an autoscaler wants it. */
  public boolean isElastic(int position) {
    return scaled.stream()
        .flatMap(each -> each.pools().stream())
        .anyMatch(pool -> pool.contains(position));
  }
}
