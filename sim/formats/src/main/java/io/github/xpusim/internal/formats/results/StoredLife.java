package io.github.xpusim.internal.formats.results;

import io.github.xpusim.internal.core.supply.FleetEvent;
import io.github.xpusim.internal.core.supply.Provisions;
import io.github.xpusim.internal.core.supply.ScaledPools;
import io.github.xpusim.internal.core.supply.Terms;
import io.github.xpusim.spi.Autoscaler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/**
 * A cluster's {@link Provisions}, as a results folder keeps them.
 *
 * @param terms each with the number of nodes in a row that have them
 */
public record StoredLife(List<Stretch> terms, List<Scaled> autoscalers, List<FleetEvent> events) {
  /** Neighbouring nodes with the same terms. */
  public record Stretch(int nodes, Terms terms) {}

  /** An autoscaler, by its settings. */
  public record Scaled(Object settings, List<ScaledPools.Range> pools) {}

  static final StoredLife NONE = of(Provisions.NONE);

  public static StoredLife of(Provisions provisions) {
    List<Stretch> stretches = new ArrayList<>();
    List<Terms> all = provisions.terms();
    int first = 0;
    for (int next = 1; next <= all.size(); next++) {
      if (next == all.size() || !all.get(next).equals(all.get(first))) {
        stretches.add(new Stretch(next - first, all.get(first)));
        first = next;
      }
    }
    return new StoredLife(
        stretches,
        provisions.scaled().stream()
            .map(each -> new Scaled(each.settings(), each.pools()))
            .toList(),
        provisions.events());
  }

  /** Takes what makes an autoscaler of its settings. */
  public Provisions restore(Function<Object, Autoscaler> autoscalerOf) {
    return new Provisions(
        terms.stream()
            .flatMap(each -> Collections.nCopies(each.nodes, each.terms).stream())
            .toList(),
        autoscalers.stream()
            .map(
                each ->
                    new ScaledPools(autoscalerOf.apply(each.settings), each.settings, each.pools))
            .toList(),
        events);
  }
}
