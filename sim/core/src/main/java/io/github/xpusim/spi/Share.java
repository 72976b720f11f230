package io.github.xpusim.spi;

import io.github.xpusim.model.Shares;

/**
 * A booking's hold on one physical card. Compute is in {@link Shares}.
 *
 * @param part the index in {@link io.github.xpusim.model.Request#devices} of the request it serves
 * @param device the card's index on its node
 * @param memoryBytes the memory booked; more than the card has counts as the whole card
 * @param compute the compute booked, or 0
 * @param guaranteed the compute that it gets however busy the card is
 * @param greatest the most compute that it may use while another job is on the card
 * @param greatestAlone the most that it may use while it has the card to itself
 */
public record Share(
    int part,
    int device,
    long memoryBytes,
    int compute,
    int guaranteed,
    int greatest,
    int greatestAlone) {

  /** A share that gets the compute it booked and never more; with none booked, it has no limit. */
  public static Share fixed(int part, int device, long memoryBytes, int compute) {
    int limit = compute == 0 ? Shares.WHOLE : compute;
    return new Share(part, device, memoryBytes, compute, compute, limit, limit);
  }
}
