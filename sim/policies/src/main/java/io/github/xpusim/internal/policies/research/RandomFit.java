package io.github.xpusim.internal.policies.research;

import io.github.xpusim.internal.core.random.Draws;
import io.github.xpusim.internal.policies.plain.CardChoice;
import io.github.xpusim.internal.policies.plain.ExactRequest;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Ranking;
import io.github.xpusim.spi.Ties;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Any node that fits and any of its cards with room, each equally likely. The weakest baseline of
 * Weng et al. (USENIX ATC 2023). All nodes score alike, and the tie is drawn for each job.
 */
public final class RandomFit extends PaperPolicy {
  private static final Ranking<NodeState> ALL_ALIKE = node -> 0;

  public RandomFit() {
    super("random", "Any node and card that fit, each equally likely");
  }

  @Override
  Scoring scoring(Supplier<Stream<Request>> workload, long seed) {
    return new Lots(seed);
  }

  @Override
  Ties ties() {
    return Ties.RANDOM;
  }

  private record Lots(long seed) implements Scoring {
    @Override
    public int score(NodeState node, Grant grant) {
      return 0;
    }

    @Override
    public Ranking<NodeState> ranking() {
      return ALL_ALIKE;
    }

    /** Keyed by the node's count of bookings, so that asking twice changes nothing. */
    @Override
    public CardChoice cardChoice(NodeState node, ExactRequest cards, long cpuMilli) {
      long ofNode = Draws.bits(seed, "cards", node.cards().node().position());
      long ofBooking = Draws.bits(ofNode, "booking", node.bookings());
      return (ledger, share) ->
          100
              * Draws.uniform(
                  ofBooking, "card", (long) share.part() * ledger.cards() + share.device());
    }

    @Override
    public String terms(NodeState node, Grant grant) {
      return "all nodes that fit score alike, and one is drawn";
    }
  }
}
