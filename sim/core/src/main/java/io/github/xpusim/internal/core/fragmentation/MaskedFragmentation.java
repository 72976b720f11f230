package io.github.xpusim.internal.core.fragmentation;

import io.github.xpusim.internal.core.physical.PhysicalNode;
import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.Node;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * {@link PlainFragmentation}'s answer, from sets of requests held as bits, 64 requests to a block.
 * For one thread.
 */
final class MaskedFragmentation implements Fragmentation {
  private static final int KNOWN_BITS = 10;

  /** For a set of untouched cards, as bits, and a level of each of the host's resources. */
  private record KnownAnswer(long cards, int cpu, int ram, int slots, FragmentedParts parts) {}

  private final ThresholdMasks cpu;
  private final ThresholdMasks ram;
  private final ThresholdMasks slots;
  private final ThresholdMasks compute;
  private final ThresholdMasks[] memory;
  private final MaskBlock[] blocks;
  private final long weight;

  /** The answers for nodes whose cards are all full or untouched, by a hash of their keys. */
  private final @Nullable KnownAnswer[] known = new KnownAnswer[1 << KNOWN_BITS];

  // Of the node being measured: the cards that have anything free, and their levels of each
  // resource.
  private final int[] open;
  private final int[] memoryLevels;
  private final int[] computeLevels;
  private int opened;

  // Its unusable shares, each times the weight of the requests that could not use it.
  private long slivers;
  private long host;
  private long model;

  MaskedFragmentation(List<PopularRequest> shapes, Node node) {
    cpu = new ThresholdMasks(shapes, shape -> shape.request().cpuMilli());
    ram = new ThresholdMasks(shapes, shape -> shape.request().memoryBytes());
    slots = new ThresholdMasks(shapes, shape -> shape.request().slots());
    compute = new ThresholdMasks(shapes, shape -> shape.cards().compute());
    Map<DeviceModel, ThresholdMasks> byModel = new HashMap<>();
    memory =
        node.devices().stream()
            .map(
                device ->
                    byModel.computeIfAbsent(
                        device.model(),
                        card -> new ThresholdMasks(shapes, shape -> shape.cards().bytesOn(card))))
            .toArray(ThresholdMasks[]::new);
    blocks = new MaskBlock[(shapes.size() + Long.SIZE - 1) / Long.SIZE];
    for (int word = 0; word < blocks.length; word++) {
      int from = word * Long.SIZE;
      blocks[word] =
          new MaskBlock(
              word, shapes.subList(from, Math.min(shapes.size(), from + Long.SIZE)), node);
    }
    weight = shapes.stream().mapToLong(PopularRequest::weight).sum();

    open = new int[memory.length];
    memoryLevels = new int[memory.length];
    computeLevels = new int[memory.length];
  }

  @Override
  public FragmentedParts of(PhysicalNode node) {
    if (node.freeShare() == 0) {
      return FragmentedParts.NONE;
    }
    int cpuLevel = cpu.level(node.roomCpuMilli());
    int ramLevel = ram.level(node.roomRamBytes());
    long freeSlots = node.slots() == 0 ? Node.UNLIMITED : node.freeSlots();
    int slotLevel = slots.level(node.isAtPodLimit() ? 0 : freeSlots);
    if (!node.hasOnlyWholeCards()) {
      return measure(node, cpuLevel, ramLevel, slotLevel);
    }
    long cards = node.untouchedCards();
    int slot =
        Long.hashCode(cards + 257L * (cpuLevel + 31L * (ramLevel + 31L * slotLevel)))
            & (known.length - 1);
    KnownAnswer answer = known[slot];
    if (answer == null
        || answer.cards != cards
        || answer.cpu != cpuLevel
        || answer.ram != ramLevel
        || answer.slots != slotLevel) {
      answer =
          new KnownAnswer(
              cards, cpuLevel, ramLevel, slotLevel, measure(node, cpuLevel, ramLevel, slotLevel));
      known[slot] = answer;
    }
    return answer.parts;
  }

  private FragmentedParts measure(PhysicalNode node, int cpuLevel, int ramLevel, int slotLevel) {
    opened = 0;
    for (int card = 0; card < memory.length; card++) {
      // Under load most cards are full, and every request asks for something.
      if (node.freeBytes(card) > 0 || node.freeCompute(card) > 0) {
        memoryLevels[opened] = memory[card].level(node.freeBytes(card));
        computeLevels[opened] = compute.level(node.freeCompute(card));
        open[opened++] = card;
      }
    }
    slivers = 0;
    host = 0;
    model = 0;
    for (MaskBlock block : blocks) {
      int word = block.word;
      block.add(
          node,
          cpu.satisfied(cpuLevel, word)
              & ram.satisfied(ramLevel, word)
              & slots.satisfied(slotLevel, word));
    }
    return FragmentedParts.weighted(slivers, host, model, weight);
  }

  private final class MaskBlock {
    private final int word;
    private final long[] couldUse;
    private final long[] wrongModelWeight;

    /** The requests that ask for each number of cards. */
    private final long[] byCount;

    /** The summed weight of any set of requests, a byte of the set at a time. */
    private final long[][] weights;

    /** Of the node being measured: the requests that each open card has room for. */
    private final long[] usable;

    /** The requests for which at least so many of its cards have room. */
    private final long[] atLeast;

    MaskBlock(int word, List<PopularRequest> shapes, Node node) {
      this.word = word;
      weights = new long[(shapes.size() + 7) / 8][256];
      for (int s = 0; s < shapes.size(); s++) {
        for (int set = 0; set < 256; set++) {
          weights[s / 8][set] += (set >> (s % 8) & 1) * shapes.get(s).weight();
        }
      }
      int cards = node.devices().size();
      couldUse = new long[cards];
      Arrays.setAll(couldUse, card -> maskOf(shapes, shape -> shape.couldUse(node, card)));
      long all = maskOf(shapes, shape -> true);
      wrongModelWeight = Arrays.stream(couldUse).map(set -> weightOf(all & ~set)).toArray();
      int mostCards = shapes.stream().mapToInt(shape -> shape.cards().count()).max().orElse(0);
      byCount = new long[Math.min(cards, mostCards) + 1];
      Arrays.setAll(byCount, count -> maskOf(shapes, shape -> shape.cards().count() == count));
      usable = new long[cards];
      atLeast = new long[byCount.length];
      atLeast[0] = -1;
    }

    void add(PhysicalNode node, long hostOk) {
      Arrays.fill(atLeast, 1, atLeast.length, 0);
      for (int i = 0; i < opened; i++) {
        usable[i] =
            couldUse[open[i]]
                & memory[open[i]].satisfied(memoryLevels[i], word)
                & compute.satisfied(computeLevels[i], word);
        for (int count = Math.min(i + 1, atLeast.length - 1); count > 0; count--) {
          atLeast[count] |= atLeast[count - 1] & usable[i];
        }
      }
      long enoughCards = 0;
      for (int count = 1; count < atLeast.length; count++) {
        enoughCards |= atLeast[count] & byCount[count];
      }
      for (int i = 0; i < opened; i++) {
        int card = open[i];
        long free = node.freeShare(card);
        slivers += free * weightOf(couldUse[card] & (~enoughCards | (hostOk & ~usable[i])));
        host += free * weightOf(couldUse[card] & enoughCards & ~hostOk);
        model += free * wrongModelWeight[card];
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

  private static long maskOf(List<PopularRequest> shapes, Predicate<PopularRequest> test) {
    long mask = 0;
    for (int s = 0; s < shapes.size(); s++) {
      mask |= test.test(shapes.get(s)) ? 1L << s : 0;
    }
    return mask;
  }
}
