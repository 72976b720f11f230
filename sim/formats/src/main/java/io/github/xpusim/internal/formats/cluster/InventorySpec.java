package io.github.xpusim.internal.formats.cluster;

import io.github.xpusim.internal.formats.settings.Shorthand;
import io.github.xpusim.spi.Setting;
import io.github.xpusim.spi.Tree;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A file that lists nodes. */
public record InventorySpec(
    Tree source,
    @Setting("an openb node list") Tree file,
    @Setting(value = "for each column of that format, the file's name for it", fallback = "{}")
        Map<String, Tree> columns,
    @Setting(
            value = "keeps the nodes with this model, vendor or value in a column",
            fallback = "{}")
        Map<String, List<String>> where,
    @Setting("keeps only the first so many of those") @Nullable Integer limit)
    implements Shorthand {

  public InventorySpec {
    if (limit != null && limit < 1) {
      throw source.get("limit").error("must be 1 or more");
    }
  }
}
