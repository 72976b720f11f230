package io.github.xpusim.internal.core.physical;

import static io.github.xpusim.internal.core.testing.JobBuilder.job;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.xpusim.internal.core.testing.Cards;
import io.github.xpusim.internal.core.testing.NodeBuilder;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Shares;
import io.github.xpusim.spi.Share;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class FullCardsTest {
  private static final Node NODE = node();

  private static Node node() {
    List<Node> nodes = new ArrayList<>();
    NodeBuilder.nodes("n", 1).cards(4, Cards.T4).addTo(nodes);
    return nodes.get(0);
  }

  private static List<Share> shares(int percent, int... cards) {
    return Arrays.stream(cards)
        .mapToObj(
            card ->
                Share.fixed(
                    0, card, Cards.T4.memoryBytes() * percent / 100, percent * Shares.PERCENT))
        .toList();
  }

  private static List<Number> readings(PhysicalNode node, Occupancy job) {
    List<Number> readings =
        new ArrayList<>(
            List.of(
                node.allocation(),
                node.freeShare(),
                node.heldMemory(),
                node.delivered(),
                node.untouchedCards(),
                job.speedFactor(),
                job.claim(),
                job.held(),
                job.used(),
                job.memoryPressure()));
    for (int card = 0; card < node.cards(); card++) {
      Collections.addAll(readings, node.freeBytes(card), node.freeCompute(card));
    }
    return readings;
  }

  @Test
  void aJobReadsAsIfItHadEnteredItsCardsBeforeAndAfterAnotherJoinsIt() {
    Job pair = job(0, 10).cards(2).usesCompute(90).build(0);
    Job intruder = job(0, 10).cards(0.5).build(1);
    PhysicalNode plain = new PhysicalNode(NODE);
    PhysicalNode lending = new PhysicalNode(NODE);

    Occupancy entered = new Occupancy(pair, plain, shares(100, 1, 3), () -> {});
    Occupancy lent =
        new Occupancy(pair, lending, FullCards.of(pair, NODE, shares(100, 1, 3)), () -> {});
    assertThat(readings(lending, lent)).isEqualTo(readings(plain, entered));

    new Occupancy(intruder, plain, shares(50, 3), () -> {});
    new Occupancy(intruder, lending, shares(50, 3), () -> {});
    assertThat(lent.speedFactor()).isLessThan(1);
    assertThat(readings(lending, lent)).isEqualTo(readings(plain, entered));

    lent.release();
    assertThat(lending.untouchedCards()).isEqualTo(0b0111);
    assertThat(lending.freeShare()).isEqualTo(Shares.WHOLE * 7L / 2);
  }

  @Test
  void aJobThatLeavesRoomOrUsesItsCardOtherwiseIsNotDescribed() {
    Job whole = job(0, 10).cards(1).build(0);
    FullCards cards = FullCards.of(whole, NODE, shares(100, 0));

    assertThat(FullCards.of(job(0, 10).cards(0.5).build(1), NODE, shares(50, 0))).isNull();
    assertThat(cards.describes(job(5, 99).cards(1).user("bo").build(2))).isTrue();
    assertThat(cards.describes(job(0, 10).cards(1).usesCompute(20).build(3))).isFalse();
  }
}
