package io.github.xpusim.internal.policies.hami.v25;

import io.github.xpusim.internal.policies.hami.Card;
import io.github.xpusim.internal.policies.hami.CardState;
import io.github.xpusim.internal.policies.hami.Ledger;
import io.github.xpusim.internal.policies.hami.Partition;
import io.github.xpusim.internal.policies.hami.Pick;
import io.github.xpusim.internal.policies.hami.SchedulerPolicy;
import io.github.xpusim.internal.policies.sharing.Limits;
import io.github.xpusim.internal.policies.sharing.Neutral;
import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.model.Pod;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Need;
import io.github.xpusim.spi.Outcome;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out, once, what a request asks of each card of one kind of node. */
final class ClaimBuilder {
  private static final String KEPT_APART =
      "HAMi refuses a pod with a container without cards between two that must share a card";

  private final Dialect dialect;
  private final Request request;
  private final Ledger blank;
  private final List<Want> wants = new ArrayList<>();
  private final Set<String> cautions = new LinkedHashSet<>();

  /** The kind of request of each container so far; empty for one that wants no cards. */
  private final List<String> kinds = new ArrayList<>();

  ClaimBuilder(Dialect dialect, Request request, Ledger blank) {
    this.dialect = dialect;
    this.request = request;
    this.blank = blank;
  }

  /** The pod as its author wrote it. */
  Outcome<Claim<Ledger>> asWritten(Pod pod, SchedulerPolicy clusterPolicy) {
    Map<String, String> annotations = pod.annotations();
    for (Pod.Container container : pod.containers()) {
      Limits limits = new Limits(container.limits());
      VendorRules rules = dialect.askedBy(limits);
      if (rules == null) {
        kinds.add("");
        continue;
      }
      int count = rules.count(limits);
      Outcome<Amount> admitted = rules.admit(limits, count, cautions);
      if (admitted instanceof Outcome.Refused<Amount> refused) {
        return Outcome.rejected(refused.reason());
      }
      if (container.privileged()) {
        cautions.add(Cautions.PRIVILEGED);
      }
      Amount amount = ((Outcome.Granted<Amount>) admitted).value();
      List<Demand> demands = new ArrayList<>();
      for (CardState state : blank.states()) {
        Card card = state.card();
        demands.add(demand(card, amount, count, mismatch(rules, card, annotations)));
      }
      add(rules, count, demands, annotations);
    }
    for (String key : List.of(SchedulerPolicy.NODE_ANNOTATION, SchedulerPolicy.GPU_ANNOTATION)) {
      if (!SchedulerPolicy.isKnown(annotations.getOrDefault(key, SchedulerPolicy.BINPACK))) {
        cautions.add(Cautions.POLICY_WORD);
      }
    }
    return build(clusterPolicy.forPod(annotations));
  }

  /** The neutral request, as a careful user would have written it for each card. */
  Outcome<Claim<Ledger>> translated(SchedulerPolicy policy) {
    if (blank.size() == 0) {
      return build(policy);
    }
    for (DeviceRequest asked : request.devices()) {
      List<Demand> demands = new ArrayList<>(blank.size());
      for (int index = 0; index < blank.size(); index++) {
        Card card = blank.card(index);
        String mismatch = Neutral.mismatch(asked, card.model(), card.isMig() ? 0 : card.memory());
        if (mismatch == null && asked.bytesOn(card.model()) > card.model().memoryBytes()) {
          cautions.add(Cautions.BEYOND_THE_CARD);
        }
        Amount amount =
            mismatch == null ? dialect.of(card).translate(asked, card, cautions) : Amount.NOTHING;
        demands.add(demand(card, amount, asked.count(), mismatch));
      }
      add(dialect.of(blank.card(0)), asked.count(), demands, Map.of());
    }
    return build(policy);
  }

  private @Nullable String mismatch(VendorRules rules, Card card, Map<String, String> annotations) {
    // Production quirk: the kind need only be a substring of the type.
    if (!card.type().contains(rules.kind)) {
      return card.model().vendor().equals(rules.vendor)
          ? "the node's cards are registered under another resource name"
          : Neutral.OTHER_VENDOR;
    }
    if (!card.kind().equals(rules.kind)) {
      cautions.add(Cautions.OTHER_CHIP);
    }
    List<Integer> followed = followed(rules, card);
    if (!followed.isEmpty() && kinds.lastIndexOf("") > followed.get(0)) {
      return KEPT_APART;
    }
    return rules.excludes(annotations, card, cautions);
  }

  private Demand demand(Card card, Amount amount, int count, @Nullable String excluded) {
    int memory = amount.neededOn(card);
    String mismatch = excluded;
    if (mismatch == null && memory > card.memory()) {
      mismatch = dialect.of(card).tooLarge(amount);
    } else if (mismatch == null && amount.chargedCores() > card.cores()) {
      mismatch = "it asks for more cores than HAMi sees on the node's cards";
    } else if (mismatch == null && card.isMig() && card.geometries().isEmpty()) {
      mismatch = "the node's cards are in MIG mode, and HAMi knows no geometry for them";
    }
    if (mismatch == null && card.isMig()) {
      Mig.warn(card, amount, count, cautions);
    } else if (mismatch == null && amount.cores() >= 100 && card.cores() > 100) {
      cautions.add(Cautions.NOT_EXCLUSIVE);
    }
    Partition template = amount.template();
    Pick pick =
        new Pick(
            kinds.size(),
            memory,
            amount.chargedCores(),
            template == null ? null : template.name(),
            Pick.NONE,
            Pick.NONE,
            dialect.of(card).share(Neutral.part(request, wants.size()), card, amount));
    return new Demand(amount, pick, amount.scoredOn(card), mismatch);
  }

  private void add(
      VendorRules rules, int count, List<Demand> demands, Map<String, String> annotations) {
    List<Integer> followed = blank.size() == 0 ? List.of() : followed(rules, blank.card(0));
    wants.add(
        new Want(
            count,
            List.copyOf(demands),
            rules.ids(annotations),
            rules.bindsNuma(annotations),
            followed));
    kinds.add(rules.kind);
  }

  /** The earlier containers whose card the next must share, on cards of this one's type. */
  private List<Integer> followed(VendorRules rules, Card card) {
    if (!rules.keepsPodOnOneCard()) {
      return List.of();
    }
    return IntStream.range(0, kinds.size())
        .filter(container -> kinds.get(container).equals(card.type()))
        .boxed()
        .toList();
  }

  private Outcome<Claim<Ledger>> build(SchedulerPolicy policy) {
    if (blank.size() == 0) {
      return Outcome.refused(
          blank.node().devices().isEmpty()
              ? Neutral.NO_CARDS
              : "HAMi's support for the node's cards is turned off");
    }
    Need need = Need.NOTHING;
    for (Want want : wants) {
      String mismatch = want.mismatch(blank);
      if (mismatch != null) {
        return Outcome.refused(mismatch);
      }
      need = Neutral.together(need, want.need(blank));
    }
    if (need.wholeCards() > blank.size()) {
      return Outcome.refused(Neutral.FEWER_CARDS);
    }
    return Outcome.of(
        new PodClaim(List.copyOf(wants), policy, topologyEntry(), need, List.copyOf(cautions)));
  }

  /** Production quirk: each later container without cards counts as one more Metax card. */
  private int topologyEntry() {
    int entry = 0;
    int next = 0;
    for (String kind : kinds) {
      if (kind.isEmpty()) {
        entry += entry > 0 ? 1 : 0;
      } else {
        int count = wants.get(next++).count();
        entry += kind.equals(MetaxWhole.KIND) ? count : 0;
      }
    }
    return entry;
  }
}
