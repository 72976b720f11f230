package io.github.xpusim.internal.policies.hami;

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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works out, once, what a request asks of each card of one kind of node. */
public abstract class ClaimWriter {
  protected final Installation installation;
  protected final Ledger blank;
  protected final List<Want> wants = new ArrayList<>();
  protected final Set<String> cautions = new LinkedHashSet<>();

  /** The kind of request of each container so far; empty for one that wants no cards. */
  protected final List<String> kinds = new ArrayList<>();

  private final Dialect dialect;
  private final Request request;

  /** The entry of {@link Request#devices} that the next container stands for. */
  private int part;

  protected ClaimWriter(Installation installation, Request request, Ledger blank) {
    this.installation = installation;
    this.dialect = installation.dialect();
    this.request = request;
    this.blank = blank;
  }

  /** The claim of the {@link #wants} of a pod with these annotations, or why there is none. */
  protected abstract Outcome<Claim<Ledger>> build(
      SchedulerPolicy policy, Map<String, String> annotations);

  /** The earlier containers whose card the next must share, where a vendor asks that. */
  protected abstract List<Integer> followed(Card card);

  /** Why the pod's earlier containers keep the next off this card; null if they do not. */
  protected @Nullable String keptOff(VendorRules rules, Card card) {
    return null;
  }

  /** The pod as its author wrote it. */
  protected Outcome<Claim<Ledger>> asWritten(Pod pod) {
    Map<String, String> annotations = pod.annotations();
    for (Pod.Container container : pod.containers()) {
      Limits limits = new Limits(container.limits());
      VendorRules rules = dialect.askedBy(limits);
      if (rules == null) {
        kinds.add("");
        continue;
      }
      int count = rules.count(limits);
      Outcome<Amount> admitted = rules.admit(limits, count, annotations, cautions);
      if (admitted instanceof Outcome.Refused<Amount> refused) {
        return Outcome.rejected(refused.reason());
      }
      if (container.privileged()) {
        cautions.add(Cautions.PRIVILEGED);
      }
      addWritten(
          rules,
          rules.admittedCount(count, cautions),
          ((Outcome.Granted<Amount>) admitted).value(),
          annotations);
      part++;
    }
    String node =
        annotations.getOrDefault(SchedulerPolicy.NODE_ANNOTATION, SchedulerPolicy.BINPACK);
    String gpu = annotations.getOrDefault(SchedulerPolicy.GPU_ANNOTATION, SchedulerPolicy.BINPACK);
    if (!(node.equals(SchedulerPolicy.BINPACK) || node.equals(SchedulerPolicy.SPREAD))
        || !installation.release().gpuPolicies.contains(gpu)) {
      cautions.add(Cautions.POLICY_WORD);
    }
    return build(installation.policy().forPod(annotations), annotations);
  }

  /** The neutral request, as a careful user would have written it for each card. */
  final Outcome<Claim<Ledger>> translated() {
    if (blank.size() == 0) {
      return build(installation.policy(), Map.of());
    }
    VendorRules rules = dialect.of(blank.card(0));
    Map<String, String> annotations = rules.annotationsFor(blank.card(0));
    for (DeviceRequest asked : request.devices()) {
      List<Demand> demands = onEachCard(card -> translate(asked, card, annotations));
      add(rules, rules.admittedCount(asked.count(), cautions), demands, annotations);
      part++;
    }
    return build(installation.policy(), annotations);
  }

  private Demand translate(DeviceRequest asked, Card card, Map<String, String> annotations) {
    String mismatch = Neutral.mismatch(asked, card.model(), card.isMig() ? 0 : card.memory());
    if (mismatch != null) {
      return new Demand(
          Amount.NOTHING, pick(card, Amount.NOTHING, annotations), Demand.Match.NONE, mismatch);
    }
    if (asked.bytesOn(card.model()) > card.model().memoryBytes()) {
      cautions.add(Cautions.BEYOND_THE_CARD);
    }
    return demand(
        card,
        card.kind(),
        dialect.of(card).translate(asked, card, cautions),
        asked.count(),
        annotations);
  }

  /** Adds a container that asks this of each of so many cards. */
  protected final void addWritten(
      VendorRules rules, int count, Amount amount, Map<String, String> annotations) {
    add(
        rules,
        count,
        onEachCard(card -> written(rules, count, amount, card, annotations)),
        annotations);
  }

  private Demand written(
      VendorRules rules, int count, Amount amount, Card card, Map<String, String> annotations) {
    // Production quirk: the kind need only be a substring of the type.
    if (!card.type().contains(rules.kind)) {
      String other =
          card.model().vendor().equals(rules.vendor)
              ? "the node's cards are registered under another resource name"
              : Neutral.OTHER_VENDOR;
      return new Demand(amount, pick(card, amount, annotations), Demand.Match.NONE, other);
    }
    if (!card.kind().equals(rules.kind)) {
      cautions.add(Cautions.OTHER_CHIP);
    }
    String apart = keptOff(rules, card);
    String excluded = apart != null ? apart : rules.excludes(annotations, card, cautions);
    return excluded == null
        ? demand(card, rules.kind, amount, count, annotations)
        : new Demand(amount, pick(card, amount, annotations), Demand.Match.EXCLUDED, excluded);
  }

  private List<Demand> onEachCard(Function<Card, Demand> demandOn) {
    Demand[] demands = new Demand[blank.size()];
    for (int card = 0; card < demands.length; card++) {
      int twin = blank.layout().twins[card];
      demands[card] = twin < card ? demands[twin] : demandOn.apply(blank.card(card));
    }
    return List.of(demands);
  }

  private Demand demand(
      Card card, String kind, Amount amount, int count, Map<String, String> annotations) {
    VendorRules rules = dialect.of(card);
    Pick pick = pick(card, amount, annotations);
    String mismatch = null;
    if (pick.memory() > card.memory()) {
      mismatch = rules.tooLarge(amount);
    } else if (pick.cores() > rules.coresSeen(card, annotations)) {
      mismatch = "it asks for more cores than HAMi sees on the node's cards";
    } else if (card.isMig() && card.geometries().isEmpty()) {
      mismatch = "the node's cards are in MIG mode, and HAMi knows no geometry for them";
    } else if (card.isMig()) {
      installation.nvidia().mig.warn(card, amount, count, cautions);
    } else if (amount.cores() >= 100 && card.cores() > 100) {
      cautions.add(Cautions.NOT_EXCLUSIVE);
    }
    return new Demand(
        amount,
        pick,
        card.type().equals(kind) ? Demand.Match.EXACT : Demand.Match.PARTIAL,
        mismatch);
  }

  private Pick pick(Card card, Amount amount, Map<String, String> annotations) {
    return dialect
        .of(card)
        .pick(kinds.size(), Neutral.part(request, part), card, amount, annotations);
  }

  private void add(
      VendorRules rules, int count, List<Demand> demands, Map<String, String> annotations) {
    boolean follows = blank.size() > 0 && rules.keepsPodOnOneCard();
    wants.add(
        new Want(
            rules,
            count,
            demands,
            rules.ids(annotations),
            rules.bindsNuma(annotations),
            follows ? followed(blank.card(0)) : List.of()));
    kinds.add(rules.kind);
  }

  /** Why some container can never have its cards on this kind of node; null if each might. */
  protected final @Nullable String mismatch() {
    if (blank.size() == 0) {
      return installation.whyNoCards(blank.node());
    }
    for (Want want : wants) {
      String mismatch = want.mismatch(blank);
      if (mismatch != null) {
        return mismatch;
      }
    }
    return null;
  }

  /** What the containers need if each gets all the cards that it asks for. */
  protected final Need need() {
    Need need = Need.NOTHING;
    for (Want want : wants) {
      need = Neutral.together(need, want.need(blank));
    }
    return need;
  }
}
