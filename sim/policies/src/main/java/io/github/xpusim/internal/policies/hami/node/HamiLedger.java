package io.github.xpusim.internal.policies.hami.node;

import io.github.xpusim.internal.policies.hami.device.CardAllocation;
import io.github.xpusim.internal.policies.hami.device.CardState;
import io.github.xpusim.internal.policies.hami.device.HamiCard;
import io.github.xpusim.internal.policies.hami.device.MetaxTopology;
import io.github.xpusim.internal.policies.hami.device.PairScores;
import io.github.xpusim.model.Node;
import io.github.xpusim.spi.Ranking;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What HAMi has allocated on one node. Immutable. */
public final class HamiLedger {
  /** The order of the node policy binpack. */
  static final Ranking<HamiLedger> FULLEST_FIRST = ledger -> ledger.score;

  /** The order of the node policy spread. */
  static final Ranking<HamiLedger> EMPTIEST_FIRST = ledger -> 0.0 - ledger.score;

  /** What is one node's own, and never changes. */
  private record NodeInfo(Node node, MetaxTopology topology, PairScores pairs) {}

  private final NodeInfo place;
  private final CardLayout layout;
  private final CardState[] cards;

  // Sums over all the cards.
  private final int allocations;
  private final int usedCores;
  private final int usedMemory;

  private final float score;

  /** An empty node on which these cards are registered. */
  public HamiLedger(Node node, CardLayout layout) {
    this(
        new NodeInfo(node, MetaxTopology.of(node), PairScores.of(node)),
        layout,
        layout.blanks,
        0,
        0,
        0);
  }

  private HamiLedger(
      NodeInfo place,
      CardLayout layout,
      CardState[] cards,
      int allocations,
      int usedCores,
      int usedMemory) {
    this.place = place;
    this.layout = layout;
    this.cards = cards;
    this.allocations = allocations;
    this.usedCores = usedCores;
    this.usedMemory = usedMemory;
    this.score =
        cards.length == 0
            ? 0
            : CardState.load(
                allocations, layout.split, usedCores, layout.cores, usedMemory, layout.memory);
  }

  public Node node() {
    return place.node;
  }

  public MetaxTopology topology() {
    return place.topology;
  }

  public PairScores pairs() {
    return place.pairs;
  }

  public int size() {
    return cards.length;
  }

  public CardState state(int card) {
    return cards[card];
  }

  public List<CardState> states() {
    return List.of(cards);
  }

  public HamiCard card(int card) {
    return cards[card].card();
  }

  /** What a pod calls this card to ask for it. */
  String id(int card) {
    return place.node.devices().get(card).id();
  }

  public CardLayout layout() {
    return layout;
  }

  /** How full the node is, over all its cards, whether or not a pod could use them. */
  public float score() {
    return score;
  }

  /** The {@link #score} with its terms written out. */
  public String describeScore() {
    return "10 x (allocations %s/%s + cores %s/%s + MiB %s/%s) = %s"
        .formatted(
            allocations, layout.split, usedCores, layout.cores, usedMemory, layout.memory, score);
  }

  public HamiLedger plus(List<CardAllocation> allocations) {
    return changed(allocations, 1);
  }

  public HamiLedger minus(List<CardAllocation> allocations) {
    return changed(allocations, -1);
  }

  private HamiLedger changed(List<CardAllocation> cardAllocations, int sign) {
    // Under the quick compiler, clone() is a call into the JVM.
    CardState[] next = new CardState[cards.length];
    System.arraycopy(cards, 0, next, 0, next.length);
    int cores = usedCores;
    int memory = usedMemory;
    for (int i = 0; i < cardAllocations.size(); i++) {
      CardAllocation allocation = cardAllocations.get(i);
      int card = allocation.card();
      next[card] =
          sign > 0
              ? next[card].plus(allocation)
              : next[card].minus(allocation, layout.blanks[card]);
      cores += sign * allocation.cores();
      memory += sign * allocation.memory();
    }
    return new HamiLedger(
        place, layout, next, allocations + sign * cardAllocations.size(), cores, memory);
  }

  public HamiLedger copyTo(HamiLedger blank) {
    return new HamiLedger(blank.place, layout, cards, allocations, usedCores, usedMemory);
  }

  /** Ignores the node's name and the ids of its cards. */
  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof HamiLedger other
        && Arrays.equals(cards, other.cards)
        && pairs().equals(other.pairs())
        && topology().equals(other.topology())
        && node().annotations().keySet().equals(other.node().annotations().keySet());
  }

  @Override
  public int hashCode() {
    int hash = 0;
    for (CardState card : cards) {
      hash = 8191 * hash + 127 * card.usedMemory() + 31 * card.usedCores() + card.used();
    }
    return hash;
  }
}
