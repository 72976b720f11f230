package io.github.xpusim.internal.core.index;

import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Need;

/**
 * The least that a request needs of a node: the host's part and a {@link Need}. Amounts are rounded
 * down, as those of a {@link Room} are, so a want that is not covered can never fit.
 */
public record Want(int cpuMilli, int ramMib, int wholeCards, int cores, int memory) {
  static final int DIMENSIONS = 5;

  static final Want MOST =
      new Want(
          Integer.MAX_VALUE,
          Integer.MAX_VALUE,
          Integer.MAX_VALUE,
          Room.ALL_CORES,
          Integer.MAX_VALUE);

  public static Want of(Request request, Need need) {
    return new Want(
        Room.clamp(request.cpuMilli()),
        Room.clamp(request.memoryBytes() >> 20),
        need.wholeCards(),
        Math.max(0, Math.min(need.cores(), Room.ALL_CORES)),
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
  Want min(Want other) {
    if (atMost(other)) {
      return this;
    }
    return other.atMost(this)
        ? other
        : new Want(
            Math.min(cpuMilli, other.cpuMilli),
            Math.min(ramMib, other.ramMib),
            Math.min(wholeCards, other.wholeCards),
            Math.min(cores, other.cores),
            Math.min(memory, other.memory));
  }

  /** With each amount that is above 0 lowered to a power of two. */
  Want roundedDown() {
    return new Want(down(cpuMilli), down(ramMib), down(wholeCards), down(cores), down(memory));
  }

  private static int down(int amount) {
    return amount > 0 ? Integer.highestOneBit(amount) : amount;
  }

  boolean atMost(Want other) {
    return cpuMilli <= other.cpuMilli
        && ramMib <= other.ramMib
        && wholeCards <= other.wholeCards
        && cores <= other.cores
        && memory <= other.memory;
  }
}
