package io.github.xpusim.internal.formats.workload;

import io.github.xpusim.internal.core.text.Quantities;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Setting;
import io.github.xpusim.spi.Tree;
import java.util.Map;

/**
 * A rule that changes some of a source's jobs.
 *
 * @param tree where it stands in the scenario
 */
public record RewriteSpec(
    @Setting(value = "by native column, the values that a job must have", fallback = "{}")
        Map<String, Tree> where,
    @Setting(value = "the part of those jobs to change, chosen by seed", fallback = "100%")
        Tree share,
    @Setting("by native column, the new values") Map<String, Tree> set,
    Tree tree) {
  public RewriteSpec {
    if (share.parse(Quantities::ratio) > 1) {
      throw share.error("it is more than all the jobs; write it like 30% or 0.3");
    }
    if (set.isEmpty()) {
      throw new InputException("'set' is empty; name a column and its new value");
    }
  }

  double ratio() {
    return share.parse(Quantities::ratio);
  }

  boolean dependsOnSeed() {
    return ratio() > 0 && ratio() < 1;
  }
}
