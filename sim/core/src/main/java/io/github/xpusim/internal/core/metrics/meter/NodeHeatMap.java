package io.github.xpusim.internal.core.metrics.meter;

import io.github.xpusim.internal.core.metrics.MeasuredWindow;
import io.github.xpusim.internal.core.metrics.RunFigures;
import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.model.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How much of each node jobs held, step by step through the window. Neighbouring nodes share a row,
 * so its size is bounded. Levels are integers, so the sums do not depend on how often a node is
 * read.
 */
final class NodeHeatMap {
  private static final int STEPS = 96;
  private static final int MOST_ROWS = 48;
  private static final int WHOLE = 1000;

  /** Some neighbouring nodes. They are integrated when one of them changes. */
  private final class HeatMapRow {
    final List<Node> nodes = new ArrayList<>();
    final long[] heldArea = new long[STEPS];
    final long[] presentArea = new long[STEPS];
    long held;
    long present;
    long sinceMs;

    void catchUp(long nowMs) {
      long end = window.clip(nowMs) - window.fromMs();
      while (end > stepMs * STEPS) {
        widen();
      }
      while (sinceMs < end) {
        int step = (int) (sinceMs / stepMs);
        long until = Math.min(end, (step + 1) * stepMs);
        heldArea[step] += held * (until - sinceMs);
        presentArea[step] += present * (until - sinceMs);
        sinceMs = until;
      }
    }
  }

  private final MeasuredWindow window;
  private final List<HeatMapRow> rows = new ArrayList<>();

  // By node: its row, and its part in that row.
  private final HeatMapRow[] rowOf;
  private final short[] held;
  private final boolean[] exists;

  private long stepMs;

  NodeHeatMap(MeasuredWindow window, List<Node> nodes) {
    this.window = window;
    rowOf = new HeatMapRow[nodes.size()];
    held = new short[nodes.size()];
    exists = new boolean[nodes.size()];
    boolean open = window.toMs() == MeasuredWindow.END_OF_RUN;
    stepMs = open ? Durations.SECOND : Math.max(1, ceiling(window.toMs() - window.fromMs(), STEPS));
    Map<String, List<Node>> pools =
        nodes.stream()
            .collect(Collectors.groupingBy(Node::pool, LinkedHashMap::new, Collectors.toList()));
    // Each pool has rows of its own, unless that would take most of the rows.
    Collection<List<Node>> runs =
        pools.size() <= MOST_ROWS / 2
            ? pools.values()
            : List.of(pools.values().stream().flatMap(List::stream).toList());
    long nodesInARow =
        nodes.size() <= MOST_ROWS ? 1 : ceiling(nodes.size(), MOST_ROWS - runs.size());
    for (List<Node> run : runs) {
      for (int i = 0; i < run.size(); i++) {
        if (i % nodesInARow == 0) {
          rows.add(new HeatMapRow());
        }
        HeatMapRow row = rows.get(rows.size() - 1);
        row.nodes.add(run.get(i));
        rowOf[run.get(i).position()] = row;
      }
    }
  }

  private static long ceiling(long amount, long parts) {
    return (amount + parts - 1) / parts;
  }

  /** Takes a node's state, which holds from now on. */
  void set(int node, boolean nowExists, double heldShare, long nowMs) {
    short nowHeld = (short) (nowExists ? heldShare * WHOLE + 0.5 : 0);
    if (nowHeld != held[node] || nowExists != exists[node]) {
      HeatMapRow row = rowOf[node];
      row.catchUp(nowMs);
      row.held += nowHeld - held[node];
      row.present += (nowExists ? WHOLE : 0) - (exists[node] ? WHOLE : 0);
      held[node] = nowHeld;
      exists[node] = nowExists;
    }
  }

  /** Only a burst needs this, as its window's end is not known beforehand. */
  private void widen() {
    for (HeatMapRow row : rows) {
      for (long[] area : List.of(row.heldArea, row.presentArea)) {
        Arrays.setAll(area, i -> i < STEPS / 2 ? area[2 * i] + area[2 * i + 1] : 0);
      }
    }
    stepMs *= 2;
  }

  /** The rows, once the run has ended; none if the window had no length. */
  List<RunFigures.NodeRange> rows(long endMs) {
    rows.forEach(row -> row.catchUp(endMs));
    long lengthMs = window.clip(endMs) - window.fromMs();
    int steps =
        window.toMs() == MeasuredWindow.END_OF_RUN ? (int) ceiling(lengthMs, stepMs) : STEPS;
    return lengthMs == 0 ? List.of() : rows.stream().map(row -> figures(row, steps)).toList();
  }

  private RunFigures.NodeRange figures(HeatMapRow row, int steps) {
    Node first = row.nodes.get(0);
    Node last = row.nodes.get(row.nodes.size() - 1);
    return new RunFigures.NodeRange(
        first.pool().equals(last.pool()) ? first.pool() : "",
        first.name(),
        last.name(),
        row.nodes.size(),
        stepMs,
        IntStream.range(0, steps)
            .mapToObj(i -> (double) row.heldArea[i] / (double) row.presentArea[i])
            .toList());
  }
}
