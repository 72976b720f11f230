package io.github.xpusim.internal.policies.hami;

import io.github.xpusim.model.Node;
import io.github.xpusim.spi.Ranking;
import java.util.List;

/** HAMi's books of one node. Immutable. */
public final class Ledger {
  /** The order of the node policy binpack. */
  static final Ranking<Ledger> FULLEST_FIRST = ledger -> ledger.score;

  /** The order of the node policy spread. */
  static final Ranking<Ledger> EMPTIEST_FIRST = ledger -> 0.0 - ledger.score;

  /** What is one node's own, and never changes. */
  private record Place(Node node, MetaxTopology topology, PairScores pairs) {}

  private final Place place;
  private final Layout layout;
  private final CardState[] cards;

  // Sums over all the cards.
  private final int allocations;
  private final int usedCores;
  private final int usedMemory;

  private final float score;

  /** An empty node on which these cards are registered. */
  Ledger(Node node, Layout layout) {
    this(
        new Place(node, MetaxTopology.of(node), PairScores.of(node)),
        layout,
        layout.blanks,
        0,
        0,
        0);
  }

  private Ledger(
      Place place,
      Layout layout,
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

  public Card card(int card) {
    return cards[card].card();
  }

  /** What a pod calls this card to ask for it. */
  String id(int card) {
    return place.node.devices().get(card).id();
  }

  Layout layout() {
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

  public Ledger plus(List<Pick> picks) {
    return changed(picks, 1);
  }

  Ledger minus(List<Pick> picks) {
    return changed(picks, -1);
  }

  private Ledger changed(List<Pick> picks, int sign) {
    CardState[] next = cards.clone();
    int cores = usedCores;
    int memory = usedMemory;
    for (int i = 0; i < picks.size(); i++) {
      Pick pick = picks.get(i);
      int card = pick.card();
      next[card] = sign > 0 ? next[card].plus(pick) : next[card].minus(pick, layout.blanks[card]);
      cores += sign * pick.cores();
      memory += sign * pick.memory();
    }
    return new Ledger(place, layout, next, allocations + sign * picks.size(), cores, memory);
  }
}
