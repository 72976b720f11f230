package io.github.xpusim.internal.policies.hami.v29;

import io.github.xpusim.internal.policies.hami.Amount;
import io.github.xpusim.internal.policies.hami.Mthreads;
import io.github.xpusim.internal.policies.hami.ResourceNames;
import io.github.xpusim.internal.policies.sharing.Limits;
import io.github.xpusim.model.Pod;
import io.github.xpusim.spi.Outcome;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Moore Threads' cards in 2.9, where the limits are totals over a container's cards. */
final class Mthreads29 extends Mthreads implements Scanned {
  private static final String NO_ANNOTATION =
      "HAMi 2.9's webhook crashes on a pod with several Moore Threads cards and no annotation at all, which then bypasses HAMi. xpusim places it like any other.";

  Mthreads29(ResourceNames names) {
    super(names);
  }

  @Override
  public Outcome<Amount> admit(
      Limits limits, int count, Map<String, String> annotations, Set<String> cautions) {
    if (count > 1 && annotations.isEmpty()) {
      cautions.add(NO_ANNOTATION);
    }
    return super.admit(limits, count, annotations, cautions);
  }

  @Override
  public Amount read(
      Limits limits, int count, Map<String, String> annotations, Set<String> cautions) {
    Amount total = super.read(limits, count, annotations, cautions);
    return Amount.of(total.memory() / count, total.cores() / count);
  }

  @Override
  public @Nullable String crashOn(Pod pod) {
    for (Pod.Container container : pod.containers()) {
      Limits limits = new Limits(container.limits());
      if (limits.has(names.count()) && count(limits) == 0) {
        return "HAMi 2.9 crashes on a container that asks for 0 Moore Threads cards";
      }
    }
    return null;
  }
}
