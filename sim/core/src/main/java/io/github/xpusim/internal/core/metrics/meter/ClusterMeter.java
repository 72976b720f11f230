package io.github.xpusim.internal.core.metrics.meter;

import io.github.xpusim.internal.core.fragmentation.Fragmentation;
import io.github.xpusim.internal.core.metrics.Figures;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.MeasuredWindow;
import io.github.xpusim.internal.core.metrics.RunFigures;
import io.github.xpusim.internal.core.physical.PhysicalNode;
import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.model.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Integrates the physical ledger over time: in all, by vendor and pool, by week and step by step.
 */
public final class ClusterMeter {

  /** The nodes of one vendor in one pool, within the window. */
  private final class ClusterPart {
    final GaugeLevels levels = new GaugeLevels(window.clip(nowMs));
    final GaugeIntegral integral = new GaugeIntegral();
    final List<Integer> nodes = new ArrayList<>();
  }

  private record VendorPool(String vendor, String pool) {}

  private final MeasuredWindow window;
  private final Map<VendorPool, ClusterPart> parts = new LinkedHashMap<>();
  private final NavigableMap<Long, GaugeIntegral> weeks = new TreeMap<>();
  private final GaugeTimeline timeline;
  private final NodeHeatMap nodeMap;
  private final GaugeLevels total;
  private final long[] reading = new long[Gauges.COUNT];
  private final CostMeter costMeter;
  private final ChargebackMeter chargeback;

  // By node. They are arrays, so that reading a node follows no pointer to a cold object.
  private final Fragmentation[] measures;
  private final ClusterPart[] partOf;
  private final long[] lastReadings;

  /** The total is taken at each end of a step, a week or the window. This is the next. */
  private long stretchEndMs;

  private long nowMs;

  /**
   * Starts at a time no later than the window's start. It also updates and reports the cost.
   *
   * @param leastEndMs a time that the run is sure to reach
   */
  public ClusterMeter(
      MeasuredWindow window, long startMs, long leastEndMs, CostMeter costMeter, List<Node> nodes) {
    this.costMeter = costMeter;
    costMeter.measure(window);
    this.chargeback = new ChargebackMeter(window, costMeter);
    this.window = window;
    this.nowMs = startMs;
    this.stretchEndMs = startMs;
    this.total = new GaugeLevels(startMs);
    this.timeline = new GaugeTimeline(startMs);
    timeline.reach(leastEndMs);
    this.nodeMap = new NodeHeatMap(window, nodes);
    measures = new Fragmentation[nodes.size()];
    partOf = new ClusterPart[nodes.size()];
    lastReadings = new long[nodes.size() * Gauges.COUNT];
  }

  public void add(PhysicalNode node, Fragmentation fragmentation) {
    String vendor = node.cards() == 0 ? JobOutcome.NONE : node.node().vendor();
    int position = node.node().position();
    partOf[position] =
        parts.computeIfAbsent(
            new VendorPool(vendor, node.node().pool()), place -> new ClusterPart());
    partOf[position].nodes.add(position);
    measures[position] = fragmentation;
    read(node);
  }

  /** Takes a node's present state, which holds from now on. */
  public void read(PhysicalNode node) {
    int position = node.position();
    Gauges.read(node, measures[position], reading);
    reading[Gauges.ELASTIC_NODES] = costMeter.isElastic(position) ? reading[Gauges.NODES] : 0;
    GaugeLevels part = partOf[position].levels;
    long clockMs = window.clip(nowMs);
    for (int gauge = 0, at = position * Gauges.COUNT; gauge < Gauges.COUNT; gauge++, at++) {
      long change = reading[gauge] - lastReadings[at];
      if (change != 0) {
        lastReadings[at] = reading[gauge];
        part.change(gauge, change, clockMs);
        total.change(gauge, change, nowMs);
      }
    }
    nodeMap.set(position, reading[Gauges.NODES] > 0, Gauges.booked(node, reading), nowMs);
    if (costMeter.covers(position)) {
      costMeter.use(
          position,
          Gauges.held(node, reading),
          Gauges.utilisation(node, reading),
          Gauges.partOfBill(node, reading),
          nowMs);
    }
  }

  public ChargebackMeter chargeback() {
    return chargeback;
  }

  public void count(int running, int waiting) {
    total.change(Gauges.RUNNING, running - total.of(Gauges.RUNNING), nowMs);
    total.change(Gauges.WAITING, waiting - total.of(Gauges.WAITING), nowMs);
  }

  /** Lets time pass with everything as it was last read. */
  public void advanceTo(long timeMs) {
    while (timeMs > stretchEndMs) {
      timeline.reach(timeMs);
      closeStretch(stretchEndMs);
      stretchEndMs = endOfStretch(stretchEndMs);
    }
    nowMs = timeMs;
  }

  private long endOfStretch(long fromMs) {
    long endMs = timeline.endOfStep(fromMs);
    if (fromMs < window.fromMs()) {
      return Math.min(endMs, window.fromMs());
    }
    return fromMs < window.toMs()
        ? Math.min(endMs, Math.min(window.toMs(), weekOf(fromMs) * Durations.WEEK))
        : endMs;
  }

  private void closeStretch(long endMs) {
    long fromMs = total.startMs();
    if (endMs > fromMs) {
      GaugeIntegral stretch = total.take(endMs);
      if (window.contains(fromMs) && window.contains(endMs)) {
        weeks.computeIfAbsent(weekOf(fromMs), unused -> new GaugeIntegral()).append(stretch);
      }
      timeline.add(fromMs, stretch);
    }
  }

  /** Weeks are numbered from 1, from time 0. */
  static long weekOf(long timeMs) {
    return Math.floorDiv(timeMs, Durations.WEEK) + 1;
  }

  MeasuredWindow measured() {
    return new MeasuredWindow(window.fromMs(), window.clip(nowMs));
  }

  List<RunFigures.TimeStep> timeline() {
    closeStretch(nowMs);
    return timeline.steps(total);
  }

  List<RunFigures.NodeRange> nodeMap() {
    return nodeMap.rows(nowMs);
  }

  Figures summary() {
    return figuresOf(List.copyOf(parts.values()));
  }

  /** The figures of each group of nodes, in cluster order; none where only jobs are grouped. */
  Map<String, Figures> groups(RunFigures.GroupBy by) {
    closeStretch(nowMs);
    Map<String, Figures> groups = new LinkedHashMap<>();
    switch (by) {
      case VENDOR -> groupParts(VendorPool::vendor, groups);
      case POOL -> groupParts(VendorPool::pool, groups);
      case WEEK ->
          weeks.forEach(
              (week, integral) -> {
                Figures figures = report(integral.means(total));
                costMeter.reportWeek(week, figures);
                groups.put(week.toString(), figures);
              });
      case SIZE, QUEUE, SERVICE -> {}
    }
    return groups;
  }

  private void groupParts(Function<VendorPool, String> name, Map<String, Figures> groups) {
    Map<String, List<ClusterPart>> members = new LinkedHashMap<>();
    parts.forEach(
        (place, part) ->
            members.computeIfAbsent(name.apply(place), unused -> new ArrayList<>()).add(part));
    members.forEach((group, theirs) -> groups.put(group, figuresOf(theirs)));
  }

  private Figures figuresOf(List<ClusterPart> members) {
    double[] sum = new double[Gauges.COUNT];
    for (ClusterPart part : members) {
      part.integral.append(part.levels.take(window.clip(nowMs)));
      double[] means = part.integral.means(part.levels);
      Arrays.setAll(sum, i -> sum[i] + means[i]);
    }
    Figures figures = report(sum);
    costMeter.report(
        members.stream().flatMap(part -> part.nodes.stream()).mapToInt(Integer::intValue), figures);
    return figures;
  }

  private static Figures report(double[] means) {
    Figures figures = new Figures();
    Gauges.report(means, figures);
    return figures;
  }
}
