package io.github.xpusim.spi;

import io.github.xpusim.model.Holding;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Request;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How an allocator records what it has booked on a node. Host CPU, host memory and node selectors
 * are not its business: the engine tests those first.
 *
 * @param <L> its ledger of one node: what it believes the cards offer, and what it has booked on
 *     them. A ledger is immutable, so trying a placement costs nothing to undo.
 */
public interface Rules<L> {
  /** The ledger of this node while it is empty. */
  L register(Node node);

  /**
   * What the request becomes on nodes like this empty one, or why they can never take it. The claim
   * is used on every node whose cards differ from these in nothing but their ids, so it may not
   * depend on the node's name, position, CPU or memory, or on labels and annotations other than
   * {@link Allocator#labelsRead}.
   */
  Outcome<Claim<L>> claim(Request request, L blank);

  /**
   * The scores that are normalised over all the nodes of these rules that fit the request, and then
   * added to {@link Claim#score}. With any, the engine visits every such node, so give none where
   * they would add the same to all.
   */
  default List<RelativeScore> relativeScores(Request request) {
    return List.of();
  }

  /**
   * Whether a job must find its CPU and memory free on the host. If not, only the node's slots
   * limit it, and jobs that ask for more CPU than there is slow one another down.
   */
  default boolean limitsHost() {
    return true;
  }

  /**
   * Whether they run behind Kubernetes' scheduler, which then filters and preempts without seeing
   * the cards.
   */
  default boolean isExtender() {
    return false;
  }

  /**
   * Declares the most that each card could still give, so that the engine can skip nodes where a
   * {@link Claim#need} is more. A card that would take nothing is left out.
   */
  default void offer(L ledger, Offer offer) {}

  /**
   * The same bookings on the alike node whose empty ledger is {@code blank}; by default null. Rules
   * that give it let the engine remember decisions for nodes in equal states. Their ledgers and
   * bookings then need {@code equals} and {@code hashCode}, which ignore the node. On equal ledgers
   * {@link #offer} and {@link Claim#fit} must answer alike, unless the claim {@link
   * Claim#namesCards}.
   */
  default @Nullable L copyTo(L ledger, L blank) {
    return null;
  }

  /**
   * The booking of a pod that is already running on these cards, whether or not it would fit. By
   * default there is none, and the engine places the pod on that node as if it were new.
   */
  default Optional<Booking<L>> adopt(Request request, List<Holding> holdings, L ledger) {
    return Optional.empty();
  }
}
