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

  /** Allocations, cores and MiB over all the cards. */
  private record Sums(int allocations, int cores, int memory) {
    Sums plus(List<Pick> picks, int sign) {
      int moreCores = 0;
      int moreMemory = 0;
      for (int i = 0; i < picks.size(); i++) {
        moreCores += picks.get(i).cores();
        moreMemory += picks.get(i).memory();
      }
      return new Sums(
          allocations + sign * picks.size(), cores + sign * moreCores, memory + sign * moreMemory);
    }
  }

  private final Node node;
  private final MetaxTopology topology;
  private final PairScores pairs;
  private final CardState[] cards;
  private final Sums used;
  private final Sums all;
  private final float score;

  private Ledger(
      Node node, MetaxTopology topology, PairScores pairs, CardState[] cards, Sums used, Sums all) {
    this.pairs = pairs;
    this.node = node;
    this.topology = topology;
    this.cards = cards;
    this.used = used;
    this.all = all;
    this.score =
        cards.length == 0
            ? 0
            : CardState.load(
                used.allocations, all.allocations, used.cores, all.cores, used.memory, all.memory);
  }

  /** An empty node on which these cards are registered. */
  static Ledger blank(Node node, List<Card> cards) {
    return new Ledger(
        node,
        MetaxTopology.of(node),
        PairScores.of(node),
        cards.stream().map(CardState::blank).toArray(CardState[]::new),
        new Sums(0, 0, 0),
        new Sums(
            cards.stream().mapToInt(Card::split).sum(),
            cards.stream().mapToInt(Card::cores).sum(),
            cards.stream().mapToInt(Card::memory).sum()));
  }

  public Node node() {
    return node;
  }

  public MetaxTopology topology() {
    return topology;
  }

  public PairScores pairs() {
    return pairs;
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

  /** How full the node is, over all its cards, whether or not a pod could use them. */
  public float score() {
    return score;
  }

  /** The {@link #score} with its terms written out. */
  public String describeScore() {
    return "10 x (allocations %s/%s + cores %s/%s + MiB %s/%s) = %s"
        .formatted(
            used.allocations,
            all.allocations,
            used.cores,
            all.cores,
            used.memory,
            all.memory,
            score);
  }

  public Ledger plus(List<Pick> picks) {
    CardState[] next = cards.clone();
    for (Pick pick : picks) {
      next[pick.card()] = next[pick.card()].plus(pick);
    }
    return new Ledger(node, topology, pairs, next, used.plus(picks, 1), all);
  }

  Ledger minus(List<Pick> picks) {
    CardState[] next = cards.clone();
    for (Pick pick : picks) {
      next[pick.card()] = next[pick.card()].minus(pick);
    }
    return new Ledger(node, topology, pairs, next, used.plus(picks, -1), all);
  }
}
