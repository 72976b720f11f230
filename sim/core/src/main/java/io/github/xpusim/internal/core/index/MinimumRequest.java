package io.github.xpusim.internal.core.index;

import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Need;

/**
 * The least that a request needs of a node: the host's part and a {@link Need}. Amounts are rounded
 * down, as those of a {@link FreeCapacity} are, so a request that is not covered can never fit.
 */
public record MinimumRequest(int cpuMilli, int ramMib, int wholeCards, int cores, int memory) {
  static final int DIMENSIONS = 5;

  static final MinimumRequest MOST =
      new MinimumRequest(
          Integer.MAX_VALUE,
          Integer.MAX_VALUE,
          Integer.MAX_VALUE,
          FreeCapacity.ALL_CORES,
          Integer.MAX_VALUE);

  public static MinimumRequest of(Request request, Need need) {
    return new MinimumRequest(
        FreeCapacity.clamp(request.cpuMilli()),
        FreeCapacity.clamp(request.memoryBytes() >> 20),
        need.wholeCards(),
        Math.max(0, Math.min(need.cores(), FreeCapacity.ALL_CORES)),
        need.memory());
  }

  int get(int dimension) {
    return switch (dimension) {
      case 0 -> memory;
      case 1 -> cores;
      case 2 -> wholeCards;
      case 3 -> cpuMilli;
      default -> ramMib;
    };
  }

  /** The least of the two in each dimension. */
  MinimumRequest min(MinimumRequest other) {
    return new MinimumRequest(
        Math.min(cpuMilli, other.cpuMilli),
        Math.min(ramMib, other.ramMib),
        Math.min(wholeCards, other.wholeCards),
        Math.min(cores, other.cores),
        Math.min(memory, other.memory));
  }

  /** With each amount that is above 0 lowered to a power of two. */
  MinimumRequest roundedDown() {
    return new MinimumRequest(
        down(cpuMilli), down(ramMib), down(wholeCards), down(cores), down(memory));
  }

  private static int down(int amount) {
    return amount > 0 ? Integer.highestOneBit(amount) : amount;
  }

  boolean atMost(MinimumRequest other) {
    return cpuMilli <= other.cpuMilli
        && ramMib <= other.ramMib
        && wholeCards <= other.wholeCards
        && cores <= other.cores
        && memory <= other.memory;
  }
}
