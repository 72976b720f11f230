package io.github.xpusim.internal.policies.hami;

import io.github.xpusim.model.Node;
import io.github.xpusim.spi.Ranking;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;

/** HAMi's books of one node. Immutable. */
public final class Ledger {
  /** The order of the node policy binpack. */
  public static final Ranking<Ledger> FULLEST_FIRST = ledger -> ledger.score;

  /** The order of the node policy spread. */
  public static final Ranking<Ledger> EMPTIEST_FIRST = ledger -> 0.0 - ledger.score;

  private final Node node;
  private final MetaxTopology topology;
  private final PairScores pairs;
  private final CardState[] cards;
  private final float score;

  private Ledger(Node node, MetaxTopology topology, PairScores pairs, CardState[] cards) {
    this.pairs = pairs;
    this.node = node;
    this.topology = topology;
    this.cards = cards;
    this.score = cards.length == 0 ? 0 : score(cards);
  }

  /** An empty node on which these cards are registered. */
  public static Ledger blank(Node node, List<Card> cards) {
    return new Ledger(
        node,
        MetaxTopology.of(node),
        PairScores.of(node),
        cards.stream().map(CardState::blank).toArray(CardState[]::new));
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
    return "10 x (allocations %s + cores %s + MiB %s) = %s"
        .formatted(
            ratio(CardState::used, Card::split),
            ratio(CardState::usedCores, Card::cores),
            ratio(CardState::usedMemory, Card::memory),
            score);
  }

  private String ratio(ToIntFunction<CardState> used, ToIntFunction<Card> all) {
    return Arrays.stream(cards).mapToInt(used).sum()
        + "/"
        + Arrays.stream(cards).map(CardState::card).mapToInt(all).sum();
  }

  public Ledger plus(List<Pick> picks) {
    CardState[] next = cards.clone();
    for (Pick pick : picks) {
      next[pick.card()] = next[pick.card()].plus(pick);
    }
    return new Ledger(node, topology, pairs, next);
  }

  Ledger minus(List<Pick> picks) {
    CardState[] next = cards.clone();
    for (Pick pick : picks) {
      next[pick.card()] = next[pick.card()].minus(pick);
    }
    return new Ledger(node, topology, pairs, next);
  }

  private static float score(CardState[] cards) {
    int used = 0;
    int split = 0;
    int usedCores = 0;
    int cores = 0;
    int usedMemory = 0;
    int memory = 0;
    for (CardState state : cards) {
      used += state.used();
      split += state.card().split();
      usedCores += state.usedCores();
      cores += state.card().cores();
      usedMemory += state.usedMemory();
      memory += state.card().memory();
    }
    return CardState.load(used, split, usedCores, cores, usedMemory, memory);
  }
}
