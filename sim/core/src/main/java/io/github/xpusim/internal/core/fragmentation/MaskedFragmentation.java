package io.github.xpusim.internal.core.fragmentation;

import io.github.xpusim.internal.core.physical.PhysicalNode;
import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * {@link PlainFragmentation}'s answer, from sets of shapes held as bits, 64 shapes to a block. For
 * one thread.
 */
final class MaskedFragmentation implements Fragmentation {
  private final List<Block> blocks = new ArrayList<>();
  private final long weight;
  private final long[] sums = new long[3];

  MaskedFragmentation(List<PopularShape> shapes, Node node) {
    for (int from = 0; from < shapes.size(); from += Long.SIZE) {
      blocks.add(new Block(shapes.subList(from, Math.min(shapes.size(), from + Long.SIZE)), node));
    }
    weight = shapes.stream().mapToLong(PopularShape::weight).sum();
  }

  @Override
  public Parts of(PhysicalNode node) {
    if (node.freeShare() == 0) {
      return Parts.NONE;
    }
    Arrays.fill(sums, 0);
    for (int i = 0; i < blocks.size(); i++) {
      blocks.get(i).addTo(sums, node);
    }
    return Parts.weighted(sums[0], sums[1], sums[2], weight);
  }

  /** For one resource, the shapes that any amount of it satisfies. */
  private static final class Thresholds {
    private final long[] amounts;
    private final long[] satisfied;

    Thresholds(List<PopularShape> shapes, ToLongFunction<PopularShape> need) {
      amounts = shapes.stream().mapToLong(need).distinct().sorted().toArray();
      satisfied = new long[amounts.length];
      for (int i = 0; i < amounts.length; i++) {
        long amount = amounts[i];
        satisfied[i] = maskOf(shapes, shape -> need.applyAsLong(shape) <= amount);
      }
    }

    long satisfiedBy(long amount) {
      if (amount >= amounts[amounts.length - 1]) {
        return satisfied[amounts.length - 1];
      }
      int found = Arrays.binarySearch(amounts, amount);
      int at = found >= 0 ? found : -found - 2;
      return at < 0 ? 0 : satisfied[at];
    }
  }

  private static final class Block {
    private final Thresholds cpu;
    private final Thresholds ram;
    private final Thresholds slots;
    private final Thresholds compute;
    private final Thresholds[] memory;
    private final long[] couldUse;
    private final long[] wrongModelWeight;

    /** The shapes that ask for each number of cards. */
    private final long[] byCount;

    /** The summed weight of any set of shapes, a byte of the set at a time. */
    private final long[][] weights;

    /** Of the node in hand: the shapes that each card has room for. */
    private final long[] usable;

    /** The shapes for which at least so many of its cards have room. */
    private final long[] atLeast;

    Block(List<PopularShape> shapes, Node node) {
      cpu = new Thresholds(shapes, shape -> shape.request().cpuMilli());
      ram = new Thresholds(shapes, shape -> shape.request().memoryBytes());
      slots = new Thresholds(shapes, shape -> shape.request().slots());
      compute = new Thresholds(shapes, shape -> shape.cards().compute());
      weights = new long[(shapes.size() + 7) / 8][256];
      for (int s = 0; s < shapes.size(); s++) {
        for (int set = 0; set < 256; set++) {
          weights[s / 8][set] += (set >> (s % 8) & 1) * shapes.get(s).weight();
        }
      }
      int cards = node.devices().size();
      memory = new Thresholds[cards];
      couldUse = new long[cards];
      wrongModelWeight = new long[cards];
      int mostCards = shapes.stream().mapToInt(shape -> shape.cards().count()).max().orElse(0);
      byCount = new long[Math.min(cards, mostCards) + 1];
      Arrays.setAll(byCount, count -> maskOf(shapes, shape -> shape.cards().count() == count));
      usable = new long[cards];
      atLeast = new long[byCount.length];
      Map<DeviceModel, Thresholds> byModel = new HashMap<>();
      for (int i = 0; i < cards; i++) {
        int card = i;
        memory[card] =
            byModel.computeIfAbsent(
                node.devices().get(card).model(),
                model -> new Thresholds(shapes, shape -> shape.cards().bytesOn(model)));
        couldUse[card] = maskOf(shapes, shape -> shape.couldUse(node, card));
        wrongModelWeight[card] = weightOf(maskOf(shapes, shape -> !shape.couldUse(node, card)));
      }
    }

    void addTo(long[] sums, PhysicalNode node) {
      Arrays.fill(atLeast, 0);
      atLeast[0] = -1;
      for (int i = 0; i < usable.length; i++) {
        // Under load most cards are full, and every shape asks for something.
        boolean full = node.freeBytes(i) == 0 && node.freeCompute(i) == 0;
        usable[i] =
            full
                ? 0
                : couldUse[i]
                    & memory[i].satisfiedBy(node.freeBytes(i))
                    & compute.satisfiedBy(node.freeCompute(i));
        for (int count = atLeast.length - 1; count > 0 && usable[i] != 0; count--) {
          atLeast[count] |= atLeast[count - 1] & usable[i];
        }
      }
      long enoughCards = 0;
      for (int count = 1; count < atLeast.length; count++) {
        enoughCards |= atLeast[count] & byCount[count];
      }
      long hostOk =
          cpu.satisfiedBy(node.roomCpuMilli())
              & ram.satisfiedBy(node.roomRamBytes())
              & slots.satisfiedBy(node.slots() == 0 ? Node.UNLIMITED : node.freeSlots());
      for (int i = 0; i < usable.length; i++) {
        long free = node.freeShare(i);
        if (free > 0) {
          sums[0] += free * weightOf(couldUse[i] & (~enoughCards | (hostOk & ~usable[i])));
          sums[1] += free * weightOf(couldUse[i] & enoughCards & ~hostOk);
          sums[2] += free * wrongModelWeight[i];
        }
      }
    }

    private long weightOf(long set) {
      long sum = 0;
      int part = 0;
      for (long rest = set; rest != 0; rest >>>= 8) {
        sum += weights[part++][(int) (rest & 0xff)];
      }
      return sum;
    }
  }

  private static long maskOf(List<PopularShape> shapes, Predicate<PopularShape> test) {
    long mask = 0;
    for (int s = 0; s < shapes.size(); s++) {
      mask |= test.test(shapes.get(s)) ? 1L << s : 0;
    }
    return mask;
  }
}
