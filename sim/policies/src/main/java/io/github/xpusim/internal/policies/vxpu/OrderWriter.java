package io.github.xpusim.internal.policies.vxpu;

import io.github.xpusim.internal.policies.sharing.Limits;
import io.github.xpusim.internal.policies.sharing.Neutral;
import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.model.Pod;
import io.github.xpusim.model.Request;
import io.github.xpusim.model.Shares;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Outcome;
import io.github.xpusim.spi.Share;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out, once, what a request would take of each card of one kind of node. */
final class OrderWriter {
  private final Request request;
  private final NodeState blank;
  private final List<Order> orders = new ArrayList<>();
  private final Set<String> cautions = new LinkedHashSet<>();

  /** Why the first container that can never have its cards here cannot. */
  private @Nullable String refusal;

  OrderWriter(Request request, NodeState blank) {
    this.request = request;
    this.blank = blank;
  }

  /** The pod as its author wrote it. */
  Outcome<Claim<NodeState>> asWritten(Pod pod, PodOptions defaults) {
    PodOptions options = defaults.with(pod.annotations(), cautions);
    if (options == null) {
      return Outcome.rejected(Invalid.POLICY.reason);
    }
    int productionCount = 0;
    for (int position = 0; position < pod.containers().size(); position++) {
      Pod.Container container = pod.containers().get(position);
      Limits limits = new Limits(container.limits());
      productionCount += limits.small(VxpuDialect.NUMBER, -1);
      if (limits.has(VxpuDialect.NUMBER)) {
        Invalid invalid = validate(limits, options.sharing());
        if (invalid != null) {
          return Outcome.rejected(invalid.reason);
        }
        write(position, limits, container.privileged(), options);
      }
    }
    if (productionCount <= 0) {
      cautions.add(Surprises.SIDECAR);
    }
    return claim(pod.annotations().getOrDefault(PodOptions.MODE, "soft"), options);
  }

  /** The neutral request, as a careful user would have written it for each card. */
  Outcome<Claim<NodeState>> translated(PodOptions options) {
    for (DeviceRequest asked : request.devices()) {
      List<Bid> bids = new ArrayList<>();
      String mismatch = Neutral.NO_CARDS;
      for (NpuState card : blank.cards()) {
        String why = Neutral.mismatch(asked, card.npu().device().model(), card.npu().memory());
        if (why == null) {
          bids.add(translate(orders.size(), card.npu(), options));
        } else {
          mismatch = why;
        }
      }
      add(asked.count(), bids, mismatch);
    }
    return claim(blank.isHard() ? "hard" : "soft", options);
  }

  private static @Nullable Invalid validate(Limits limits, Sharing sharing) {
    int count = limits.small(VxpuDialect.NUMBER, 0);
    int cores = limits.small(VxpuDialect.CORES, 100);
    if (count == 0 || (count > 1 && cores > 0 && cores < 100)) {
      return Invalid.COUNT;
    }
    if (cores > 100) {
      return Invalid.CORES_OVER;
    }
    if (cores == 0 && sharing != Sharing.BEST_EFFORT) {
      return Invalid.CORES_ZERO;
    }
    return limits.small(VxpuDialect.MEMORY, 1) == 0 ? Invalid.MEMORY_ZERO : null;
  }

  private void write(int position, Limits limits, boolean privileged, PodOptions options) {
    boolean memoryGiven = limits.has(VxpuDialect.MEMORY);
    int percent = limits.small(VxpuDialect.CORES, 100);
    int asked = 1024 * limits.small(VxpuDialect.MEMORY, 0);
    String type = VxpuDialect.typeOf(limits);
    warnOfDefaults(memoryGiven, limits.has(VxpuDialect.CORES));
    if (memoryGiven && blank.isHard()) {
      cautions.add(Surprises.HARD_MEMORY);
    }
    boolean selects = !options.type().isEmpty() || !options.id().isEmpty();
    if (!options.corrected() && (selects || (type != null && blank.isHard()))) {
      cautions.add(Surprises.SELECTOR_IGNORED);
    }
    List<Bid> bids = new ArrayList<>();
    String mismatch = Neutral.OTHER_MODEL;
    for (NpuState card : blank.cards()) {
      Npu npu = card.npu();
      if (!selected(npu, type, options)) {
        continue;
      }
      if (privileged && !npu.isHard()) {
        mismatch = "vxpu gives a privileged container no share of a soft card";
      } else if (asked > npu.memory() && !npu.isHard()) {
        mismatch = Neutral.SMALL_CARDS;
      } else {
        bids.add(
            bid(
                position,
                Neutral.part(request, orders.size()),
                npu,
                percent,
                memoryGiven ? asked : npu.memory(),
                options));
      }
    }
    add(limits.small(VxpuDialect.NUMBER, 0), bids, mismatch);
  }

  /** Production quirk: of the selectors, only a soft container's type limit is honoured. */
  private static boolean selected(Npu npu, @Nullable String type, PodOptions options) {
    boolean byLimit = type == null || type.equals(npu.type());
    boolean byAnnotation = options.type().isEmpty() || options.type().equals(npu.type());
    return options.corrected() ? byLimit && byAnnotation : byLimit || npu.isHard();
  }

  /** What one part of the neutral request becomes on this card. */
  Bid translate(int part, Npu npu, PodOptions options) {
    DeviceRequest asked = request.devices().get(part);
    DeviceModel model = npu.device().model();
    ChipTable table = npu.table();
    int percent;
    if (table != null) {
      percent = table.percentFor(asked, model);
      if (percent == 100 && asked.shareOf(model) < Shares.WHOLE) {
        cautions.add(Surprises.WHOLE_TEMPLATE);
      }
    } else {
      percent = asked.compute() == 0 ? 100 : Shares.percentUp(asked.compute());
      warnOfDefaults(asked.memory() != null, asked.compute() > 0);
    }
    if (asked.count() > 1 && percent < 100) {
      cautions.add(Surprises.SEVERAL);
      percent = 100;
    }
    int memory = Neutral.roundUp(Neutral.mib(asked, model), 1024);
    boolean allMemory = memory == 0 || memory > npu.memory() || asked.isWhole();
    return bid(part, part, npu, percent, allMemory ? npu.memory() : memory, options);
  }

  private void warnOfDefaults(boolean memoryGiven, boolean coresGiven) {
    if (memoryGiven && !coresGiven) {
      cautions.add(Surprises.ALL_CORES);
    } else if (coresGiven && !memoryGiven && !blank.isHard()) {
      cautions.add(Surprises.ALL_MEMORY);
    }
  }

  private Bid bid(int position, int part, Npu npu, int percent, int memory, PodOptions options) {
    DeviceModel model = npu.device().model();
    Sharing sharing = options.sharing();
    ChipTable table = npu.table();
    if (table == null) {
      long bytes = Neutral.bookedBytes(memory, npu.memory(), model);
      Share share = sharing.share(part, npu.index(), bytes, percent * Shares.PERCENT);
      return new Bid(new Hold(position, memory, percent, 0, null, sharing, share), percent);
    }
    Template template = table.forPercent(percent, options.level());
    if (percent < 100 && template.equals(table.full())) {
      cautions.add(Surprises.WHOLE_TEMPLATE);
    }
    if (!orders.isEmpty() && percent < 100 && !options.corrected()) {
      cautions.add(Surprises.CPUS_MISCOUNTED);
    }
    int cores = template.aiCores();
    int all = table.full().aiCores();
    Share share =
        Share.fixed(
            part, npu.index(), model.memoryBytes() * cores / all, Neutral.share(cores, all));
    return new Bid(
        new Hold(position, 0, cores, template.aiCpus(), template.name(), sharing, share), percent);
  }

  private void add(int count, List<Bid> bids, String mismatch) {
    if (refusal == null && bids.isEmpty()) {
      refusal = mismatch;
    } else if (refusal == null && bids.size() < count) {
      refusal = count > blank.cards().size() ? Neutral.FEWER_CARDS : Neutral.FEWER_SUITABLE;
    }
    orders.add(new Order(count, List.copyOf(bids)));
  }

  private Outcome<Claim<NodeState>> claim(String mode, PodOptions options) {
    if (blank.cards().isEmpty()) {
      return Outcome.refused(
          blank.node().devices().isEmpty() ? Neutral.NO_CARDS : "vxpu gives out only Ascend cards");
    }
    for (NpuState card : blank.cards()) {
      if (card.npu().isHard() != blank.isHard()) {
        return Outcome.refused("the node has both soft and hard cards, and so takes no vxpu pod");
      }
    }
    if (!mode.equals(blank.isHard() ? "hard" : "soft")) {
      return Outcome.refused(
          "the node is not in the pod's vnpu-mode, which is soft unless an annotation says hard");
    }
    if (refusal != null) {
      return Outcome.refused(refusal);
    }
    VxpuClaim claim = new VxpuClaim(orders, options, blank, cautions);
    return claim.need().wholeCards() > blank.cards().size()
        ? Outcome.refused(Neutral.FEWER_CARDS)
        : Outcome.of(claim);
  }
}
