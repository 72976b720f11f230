package io.github.xpusim.internal.core.metrics.meter;

import io.github.xpusim.internal.core.fragmentation.Fragmentation;
import io.github.xpusim.internal.core.metrics.Figure;
import io.github.xpusim.internal.core.metrics.Figures;
import io.github.xpusim.internal.core.physical.NodeState;
import io.github.xpusim.internal.core.physical.PhysicalNode;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Shares;
import java.util.Arrays;

/**
 * The quantities that are integrated over time, as indices into an array. They are integers, so
 * that sums do not drift. Card amounts are in {@link Shares}; CPU and RAM count only where they are
 * limited.
 */
final class Gauges {
  static final int NODES = 0;
  static final int CARDS = 1;
  static final int ALLOCATION = 2;
  static final int MEMORY = 3;
  static final int COMPUTE = 4;
  static final int DELIVERED = 5;
  static final int WASTE = 6;
  static final int SLIVERS = 7;
  static final int LACK_HOST = 8;
  static final int WRONG_MODEL = 9;
  static final int SERVICE_DEMAND = 10;
  static final int SERVICE_DENIED = 11;
  static final int CPU = 12;
  static final int CPU_USED = 13;
  static final int CPU_UNUSABLE = 14;
  static final int RAM = 15;
  static final int RAM_USED = 16;
  static final int RUNNING = 17;
  static final int WAITING = 18;
  static final int ELASTIC_NODES = 19;
  static final int CPU_DELIVERED = 20;
  static final int SLOTS = 21;
  static final int SLOTS_USED = 22;
  static final int COUNT = 23;

  private Gauges() {}

  /** Fills the array with the node's levels. What cannot take jobs now is not fragmented. */
  static void read(PhysicalNode node, Fragmentation fragmentation, long[] levels) {
    Arrays.fill(levels, 0);
    if (node.state() == NodeState.ABSENT) {
      return;
    }
    levels[NODES] = 1;
    levels[CARDS] = (long) node.cards() * Shares.WHOLE;

    levels[ALLOCATION] = node.allocation();
    levels[MEMORY] = node.heldMemory();
    levels[COMPUTE] = node.heldCompute();
    levels[DELIVERED] = node.delivered();
    levels[WASTE] = node.roundingWaste();
    levels[SERVICE_DEMAND] = node.serviceDemand();
    levels[SERVICE_DENIED] = node.serviceDenied();
    if (node.state() == NodeState.READY) {
      Fragmentation.FragmentedParts unusable = fragmentation.of(node);
      levels[SLIVERS] = unusable.slivers();
      levels[LACK_HOST] = unusable.host();
      levels[WRONG_MODEL] = unusable.model();
      levels[CPU_UNUSABLE] = unusable.cpuMilli();
    }
    if (node.cpuMilli() != Node.UNLIMITED) {
      levels[CPU] = node.cpuMilli();
      levels[CPU_USED] = levels[CPU] - node.freeCpuMilli();
      levels[CPU_DELIVERED] = Math.min(levels[CPU], levels[CPU_USED]);
    }
    if (node.slots() > 0) {
      levels[SLOTS] = node.slots();
      levels[SLOTS_USED] = levels[SLOTS] - node.freeSlots();
    }
    if (node.ramBytes() != Node.UNLIMITED) {
      levels[RAM] = node.ramBytes();
      levels[RAM_USED] = levels[RAM] - node.freeRamBytes();
    }
  }

  /** The share of one node that jobs hold, from its levels. */
  static double held(PhysicalNode node, long[] levels) {
    return levels[CARDS] > 0 && levels[ALLOCATION] > 0
        ? share(levels[ALLOCATION], levels[CARDS])
        : hostShare(node, levels);
  }

  /** The same, but of the cards alone if it has any. */
  static double booked(PhysicalNode node, long[] levels) {
    return levels[CARDS] > 0 ? share(levels[ALLOCATION], levels[CARDS]) : hostShare(node, levels);
  }

  /** The part of the node's cost that falls on each unit of a job's weight in its bill. */
  static double partOfBill(PhysicalNode node, long[] levels) {
    if (levels[CARDS] > 0) {
      return 1.0 / (double) levels[CARDS];
    }
    return node.hostClaims() == 0 ? 0 : hostShare(node, levels) / (double) node.hostClaims();
  }

  static double utilisation(PhysicalNode node, long[] levels) {
    return levels[CARDS] > 0 ? share(levels[DELIVERED], levels[CARDS]) : hostShare(node, levels);
  }

  /** A node without cards, slots or a limit on CPU is full with any job. */
  private static double hostShare(PhysicalNode node, long[] levels) {
    if (levels[CARDS] + levels[CPU] + levels[SLOTS] == 0) {
      return node.isEmpty() ? 0 : 1;
    }
    return Math.max(share(levels[CPU_USED], levels[CPU]), share(levels[SLOTS_USED], levels[SLOTS]));
  }

  private static double share(long part, long whole) {
    return whole == 0 ? 0 : Math.min(1, (double) part / (double) whole);
  }

  /**
   * Sets the figures that follow from the gauges' means. Without cards, the ratios are of CPU, or
   * of slots if no job asks for CPU.
   */
  static void report(double[] mean, Figures figures) {
    double cards = mean[CARDS];
    figures.set(Figure.NODES, mean[NODES]);
    figures.set(Figure.ELASTIC_NODES, mean[ELASTIC_NODES]);
    figures.set(Figure.CARDS, cards / Shares.WHOLE);
    figures.setRatio(Figure.CPU_ALLOCATION, mean[CPU_USED], mean[CPU]);
    figures.setRatio(Figure.RAM_ALLOCATION, mean[RAM_USED], mean[RAM]);
    if (cards == 0) {
      boolean bySlots = mean[CPU_USED] == 0 && mean[SLOTS] > 0;
      double whole = mean[bySlots ? SLOTS : CPU];
      figures.setRatio(Figure.ALLOCATION, mean[bySlots ? SLOTS_USED : CPU_USED], whole);
      figures.setRatio(Figure.UTILISATION, mean[bySlots ? SLOTS_USED : CPU_DELIVERED], whole);
      figures.setRatio(Figure.FRAGMENTATION, mean[CPU_UNUSABLE], mean[CPU]);
      return;
    }
    figures.setRatio(Figure.ALLOCATION, mean[ALLOCATION], cards);
    figures.setRatio(Figure.UTILISATION, mean[DELIVERED], cards);
    figures.setRatio(
        Figure.FRAGMENTATION, mean[SLIVERS] + mean[LACK_HOST] + mean[WRONG_MODEL], cards);
    figures.setRatio(Figure.FRAGMENTATION_SLIVERS, mean[SLIVERS], cards);
    figures.setRatio(Figure.FRAGMENTATION_HOST, mean[LACK_HOST], cards);
    figures.setRatio(Figure.FRAGMENTATION_MODEL, mean[WRONG_MODEL], cards);
    figures.setRatio(Figure.MEMORY_ALLOCATION, mean[MEMORY], cards);
    figures.setRatio(Figure.COMPUTE_ALLOCATION, mean[COMPUTE], cards);
    figures.setRatio(Figure.ROUNDING_WASTE, mean[WASTE], cards);
    figures.setRatio(Figure.THROTTLED, mean[SERVICE_DENIED], mean[SERVICE_DEMAND]);
  }
}
