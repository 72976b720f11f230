package io.github.xpusim.internal.policies.vxpu;

import io.github.xpusim.spi.Need;
import java.util.List;

/**
 * One container's request on one kind of node.
 *
 * @param bids one for each card that suits it, by rising index, and at least {@code count}
 */
record Order(int count, List<Bid> bids) {

  /** The least that it needs of whichever cards it gets. */
  Need need(NodeState blank) {
    int memory = Integer.MAX_VALUE;
    int cores = Integer.MAX_VALUE;
    boolean whole = true;
    for (Bid bid : bids) {
      Npu npu = blank.cards().get(bid.hold().card()).npu();
      memory = Math.min(memory, bid.hold().memory());
      cores = Math.min(cores, bid.offerCores(npu));
      whole &= bid.needsEmpty(npu);
    }
    return new Need(whole ? count : 0, memory, cores);
  }

  /** Whether it adds the same to the node's load on any of its cards. */
  boolean isUniform() {
    Hold first = bids.get(0).hold();
    for (Bid bid : bids) {
      if (bid.hold().memory() != first.memory() || bid.hold().cores() != first.cores()) {
        return false;
      }
    }
    return true;
  }

  /** What it asks of the first card that suits it. */
  String describe() {
    Hold hold = bids.get(0).hold();
    return hold.template() == null
        ? "%s x soft vNPU, %s MiB and %s cores each".formatted(count, hold.memory(), hold.cores())
        : "%s x hard vNPU, %s AI cores and %s AI CPUs each (%s)"
            .formatted(count, hold.cores(), hold.aiCpus(), hold.template());
  }
}
