package io.github.xpusim.internal.core.metrics.meter;

import io.github.xpusim.internal.core.fragmentation.Fragmentation;
import io.github.xpusim.internal.core.metrics.Figure;
import io.github.xpusim.internal.core.metrics.Figures;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.JobSize;
import io.github.xpusim.internal.core.metrics.JobStatus;
import io.github.xpusim.internal.core.metrics.PackingFigures;
import io.github.xpusim.internal.core.packing.CardLoads;
import io.github.xpusim.internal.core.packing.FragmentationGauge;
import io.github.xpusim.internal.core.packing.PackingCurve;
import io.github.xpusim.internal.core.packing.TargetWorkload;
import io.github.xpusim.internal.core.physical.PhysicalNode;
import io.github.xpusim.model.Shares;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Measures a cluster after each job of a packing experiment, by its physical ledger. */
public final class PackingMeter {
  private static final List<Figure> OF_JOBS =
      List.of(
          Figure.JOBS,
          Figure.RUNNING,
          Figure.UNSERVED,
          Figure.REJECTED,
          Figure.UNSCHEDULABLE,
          Figure.DROPPED,
          Figure.OOM_EVENTS,
          Figure.MEMORY_DEMAND_PEAK);
  private static final List<Figure> OF_NODES =
      List.of(
          Figure.MEMORY_ALLOCATION,
          Figure.COMPUTE_ALLOCATION,
          Figure.CPU_ALLOCATION,
          Figure.RAM_ALLOCATION,
          Figure.ROUNDING_WASTE,
          Figure.NODES,
          Figure.CARDS);

  private final List<PackingProbe> probes;
  private final PackingCurve curve;
  private final JobTally jobs = new JobTally();
  private final UnservedTally unserved = new UnservedTally();
  private final long cards;

  // Sums over the cluster. Fragmentation is in thousandths of a card, the others in shares.
  private long arrived;
  private long placed;
  private long booked;
  private long idle;
  private double fragmented;

  /** Takes the nodes, empty, in the cluster's order. */
  public PackingMeter(List<PhysicalNode> nodes, TargetWorkload target, int lastPercent) {
    probes = nodes.stream().map(node -> new PackingProbe(node, target.on(node.node()))).toList();
    probes.forEach(PackingProbe::read);
    cards = nodes.stream().mapToLong(PhysicalNode::cards).sum();
    curve = new PackingCurve(lastPercent);
  }

  /** Takes a job that has just been placed or turned away, and its demand in {@link Shares}. */
  public void add(JobOutcome outcome, long demand) {
    jobs.addWithoutWait(outcome);
    arrived += demand;
    JobOutcome.Stay stay = outcome.stay();
    if (stay == null) {
      String size = " (" + JobSize.of(outcome.job()).label() + ")";
      String reason = outcome.reason() + (outcome.status() == JobStatus.DROPPED ? size : "");
      unserved.add(outcome.status(), reason, outcome.job().id());
    } else {
      placed += demand;
      probes.get(stay.node().position()).read();
    }
    curve.add(
        percent(milli(arrived)),
        percent(milli(placed)),
        percent(fragmented),
        100 * fragmented / milli(idle),
        percent(milli(booked)));
  }

  private static double milli(long shares) {
    return (double) shares / CardLoads.SHARES_PER_MILLI;
  }

  private double percent(double milli) {
    return milli / (double) cards / 10;
  }

  public PackingFigures finish() {
    double[] levels = new double[Gauges.COUNT];
    long[] ofNode = new long[Gauges.COUNT];
    for (PackingProbe probe : probes) {
      Gauges.read(probe.node, node -> new Fragmentation.FragmentedParts(0, 0, 0, 0), ofNode);
      Arrays.setAll(levels, i -> levels[i] + (double) ofNode[i]);
    }
    Figures all = new Figures();
    Gauges.report(levels, all);
    JobTally.report(List.of(jobs), all);
    Figures summary = new Figures();
    Stream.concat(OF_JOBS.stream(), OF_NODES.stream())
        .forEach(figure -> summary.set(figure, all.get(figure)));
    summary.set(Figure.ALLOCATION, percent(milli(placed)) / 100);
    summary.set(Figure.FRAGMENTATION, percent(fragmented) / 100);
    return new PackingFigures(summary, curve.points(), unserved.commonestFirst());
  }

  /** One node's part in the sums. */
  private final class PackingProbe implements CardLoads {
    private final PhysicalNode node;
    private final FragmentationGauge gauge;
    private long bookedHere;
    private long idleHere;
    private double fragmentedHere;

    PackingProbe(PhysicalNode node, FragmentationGauge gauge) {
      this.node = node;
      this.gauge = gauge;
    }

    void read() {
      count(-1);
      bookedHere = node.allocation();
      idleHere = node.freeShare();
      fragmentedHere = gauge.of(this, node.freeCpuMilli());
      count(1);
    }

    private void count(int sign) {
      booked += sign * bookedHere;
      idle += sign * idleHere;
      fragmented += sign * fragmentedHere;
    }

    @Override
    public int bookedMemory(int card) {
      return (int) Math.min(Shares.WHOLE, node.card(card).heldMemory());
    }

    @Override
    public int bookedCompute(int card) {
      return (int) Math.min(Shares.WHOLE, node.card(card).heldCompute());
    }
  }
}
