package io.github.xpusim.internal.policies.vxpu;

import io.github.xpusim.internal.policies.Packing;
import io.github.xpusim.internal.policies.sharing.Neutral;
import io.github.xpusim.internal.policies.sharing.OtherChoices;
import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Need;
import io.github.xpusim.spi.Outcome;
import io.github.xpusim.spi.Ranking;
import io.github.xpusim.spi.Reasoning;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A pod that asks for vNPUs, on one kind of node. */
final class VxpuClaim implements Claim<NodeState>, OtherChoices.Containers<NpuState> {
  private final List<Order> orders;
  private final PodOptions options;
  private final List<String> cautions;
  private final NodeLoad load;
  private final Need need;
  private final boolean uniform;
  private final long addedCores;
  private final long addedMemory;

  VxpuClaim(List<Order> orders, PodOptions options, NodeState blank, Collection<String> cautions) {
    this.orders = List.copyOf(orders);
    this.options = options;
    this.cautions = List.copyOf(cautions);
    this.load = NodeLoad.of(blank, options.amongNodes());
    Need least = Need.NOTHING;
    boolean alike = true;
    long cores = 0;
    long memory = 0;
    for (Order order : orders) {
      least = Neutral.together(least, order.need(blank));
      alike &= order.isUniform();
      cores += (long) order.count() * order.bids().get(0).hold().cores();
      memory += (long) order.count() * order.bids().get(0).hold().memory();
    }
    this.need = least;
    this.uniform = alike;
    this.addedCores = cores;
    this.addedMemory = memory;
  }

  @Override
  public Outcome<Booking<NodeState>> fit(NodeState ledger) {
    List<NpuState> cards = orders.size() == 1 ? ledger.cards() : new ArrayList<>(ledger.cards());
    List<Hold> holds = new ArrayList<>();
    for (int i = 0; i < orders.size(); i++) {
      int first = holds.size();
      Lack lack = choose(orders.get(i), cards, holds);
      if (lack != null) {
        return i > 0 && OtherChoices.mightFit(this, ledger.cards())
            ? Outcome.refusedForNow(lack.reason)
            : Outcome.refused(lack.reason);
      }
      if (i + 1 < orders.size()) {
        for (Hold hold : holds.subList(first, holds.size())) {
          cards.set(hold.card(), withTentative(cards.get(hold.card()), hold));
        }
      }
    }
    return Outcome.of(new Holds(holds));
  }

  /** Adds the container's best cards to {@code holds}; null if it has enough. */
  private @Nullable Lack choose(Order order, List<NpuState> cards, List<Hold> holds) {
    List<Bid> bids = order.bids();
    double[] merits = new double[bids.size()];
    Lack closest = Lack.ID;
    int fitting = 0;
    for (int i = 0; i < merits.length; i++) {
      Bid bid = bids.get(i);
      NpuState card = cards.get(bid.hold().card());
      Lack lack = lackOn(bid, card);
      if (lack == null) {
        double score = bid.scoreOn(card);
        merits[i] = options.amongCards() == Packing.BINPACK ? score : -score;
        fitting++;
      } else {
        merits[i] = Double.NEGATIVE_INFINITY;
        closest = lack.compareTo(closest) > 0 ? lack : closest;
      }
    }
    if (fitting < order.count()) {
      return fitting > 0 ? Lack.TOO_FEW : closest;
    }
    for (int taken = 0; taken < order.count(); taken++) {
      int best = 0;
      for (int i = 1; i < merits.length; i++) {
        best = merits[i] > merits[best] ? i : best;
      }
      merits[best] = Double.NEGATIVE_INFINITY;
      holds.add(bids.get(best).hold());
    }
    return null;
  }

  private @Nullable Lack lackOn(Bid bid, NpuState card) {
    return namesCards() && !options.id().equals(card.npu().device().id())
        ? Lack.ID
        : bid.lackOn(card);
  }

  /** Production quirk: while a pod is being tried, its AI cores are counted as AI CPUs. */
  private NpuState withTentative(NpuState card, Hold hold) {
    return card.plus(
        hold, card.npu().isHard() && !options.corrected() ? hold.cores() : hold.aiCpus());
  }

  @Override
  public double score(NodeState ledger, Booking<NodeState> booking) {
    long cores = ledger.usedCores();
    long memory = ledger.usedMemory();
    for (Hold hold : ((Holds) booking).holds()) {
      cores += hold.cores();
      memory += hold.memory();
    }
    return load.score(cores, memory);
  }

  @Override
  public String describe() {
    return orders.stream().map(Order::describe).collect(Collectors.joining("; "));
  }

  @Override
  public Reasoning explain(NodeState ledger, Booking<NodeState> booking) {
    List<NpuState> cards = new ArrayList<>(ledger.cards());
    Iterator<Hold> holds = ((Holds) booking).holds().iterator();
    StringJoiner ranked = new StringJoiner("; then ");
    for (Order order : orders) {
      ranked.add(describeOrder(order, cards));
      for (int taken = 0; taken < order.count() && holds.hasNext(); taken++) {
        Hold hold = holds.next();
        cards.set(hold.card(), withTentative(cards.get(hold.card()), hold));
      }
    }
    NodeState after = booking.addTo(ledger);
    return new Reasoning(
        options.describe(),
        load.describe(after.usedCores(), after.usedMemory()),
        ranked.toString());
  }

  /** The cards with room for the container, best first. */
  private String describeOrder(Order order, List<NpuState> cards) {
    ToDoubleFunction<Bid> score = bid -> bid.scoreOn(cards.get(bid.hold().card()));
    Comparator<Bid> rising = Comparator.comparingDouble(score);
    return order.bids().stream()
        .filter(bid -> lackOn(bid, cards.get(bid.hold().card())) == null)
        .sorted(options.amongCards() == Packing.BINPACK ? rising.reversed() : rising)
        .map(bid -> "card " + bid.hold().card() + " (score " + score.applyAsDouble(bid) + ")")
        .collect(Collectors.joining(", "));
  }

  @Override
  public Need need() {
    return need;
  }

  @Override
  public @Nullable Ranking<NodeState> ranking() {
    return uniform ? load.ranking() : null;
  }

  @Override
  public double ceiling(double key) {
    return load.ceiling(key, addedCores, addedMemory);
  }

  @Override
  public boolean namesCards() {
    return options.corrected() && !options.id().isEmpty();
  }

  @Override
  public List<String> cautions() {
    return cautions;
  }

  @Override
  public int size() {
    return orders.size();
  }

  @Override
  public int count(int container) {
    return orders.get(container).count();
  }

  @Override
  public @Nullable NpuState take(int container, int card, NpuState state) {
    for (Bid bid : orders.get(container).bids()) {
      if (bid.hold().card() == card && lackOn(bid, state) == null) {
        return withTentative(state, bid.hold());
      }
    }
    return null;
  }
}
