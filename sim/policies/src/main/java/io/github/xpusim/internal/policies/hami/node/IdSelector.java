package io.github.xpusim.internal.policies.hami.node;

import io.github.xpusim.internal.policies.hami.device.TypeSelector;
import java.util.List;
import java.util.Map;

/**
 * The cards that a pod's annotations name by id.
 *
 * @param wanted whether the ids are the only ones to use, or the ones to avoid
 */
public record IdSelector(List<String> ids, boolean wanted) {
  static final IdSelector ANY = new IdSelector(List.of(), false);

  /** The two annotations that select one kind of card. The first alone decides, if present. */
  public record IdKeys(String use, String avoid) {
    /** The usual pair under a vendor's domain. */
    public static IdKeys under(String domain) {
      return new IdKeys(domain + "/use-gpuuuid", domain + "/nouse-gpuuuid");
    }

    /** The pair of a vendor that has a kind of request for each chip. */
    public static IdKeys ofKind(String kind) {
      return new IdKeys("hami.io/use-" + kind + "-uuid", "hami.io/no-use-" + kind + "-uuid");
    }

    public IdSelector read(Map<String, String> annotations) {
      boolean wanted = annotations.containsKey(use);
      return wanted || annotations.containsKey(avoid)
          ? new IdSelector(TypeSelector.items(annotations, wanted ? use : avoid), wanted)
          : ANY;
    }
  }

  public boolean accepts(HamiLedger node, int card) {
    return ids.isEmpty() ? !wanted : ids.contains(node.id(card)) == wanted;
  }
}
