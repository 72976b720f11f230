package io.github.xpusim.internal.formats.workload;

import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Setting;
import io.github.xpusim.spi.Tree;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** When the jobs of a list without times arrive. */
public record ArrivalsSpec(
    @Setting("when they all arrive, or when 'every' or 'rate' begins") @Nullable Tree at,
    @Setting("the time between repeats of the whole list") @Nullable Duration every,
    @Setting("how many times the list arrives, with 'every'") @Nullable Integer times,
    @Setting("the mean rate of random arrivals in file order, such as 40/h") @Nullable Tree rate) {
  public ArrivalsSpec {
    if ((at == null && every == null && rate == null)
        || (every == null) != (times == null)
        || (every != null && rate != null)) {
      throw new InputException("write {at: 0}, {every: 1d, times: 7} or {rate: 40/h}");
    }
    if (times != null && times < 1) {
      throw new InputException("'times' must be 1 or more");
    }
  }
}
