package io.github.xpusim.internal.core.packing;

import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The commonest classes of job, which together make up 95% of a workload, each with its weight. A
 * node is fragmented as far as these could not use its idle cards.
 */
public final class TargetWorkload {
  /** The most classes that are kept, since measuring a node takes time in proportion. */
  public static final int MOST_KEPT = 256;

  private static final int POPULAR_PERCENT = 95;

  record WeightedClass(PackingClass jobs, double weight) {}

  private final List<WeightedClass> classes;

  /** One for each kind of node, made when first asked for. */
  private final Map<List<DeviceModel>, FragmentationGauge> gauges = new ConcurrentHashMap<>();

  private TargetWorkload(List<WeightedClass> classes) {
    this.classes = classes;
  }

  /** Each container that wants cards counts as a job, with its pod's CPU. */
  public static TargetWorkload of(Stream<Request> requests) {
    ClassCensus census = new ClassCensus();
    requests.forEachOrdered(
        request -> {
          if (request.devices().isEmpty()) {
            census.add(new PackingClass(request.cpuMilli(), null));
          }
          request.devices().forEach(part -> census.add(new PackingClass(request.cpuMilli(), part)));
        });
    return new TargetWorkload(census.weighted());
  }

  public int classes() {
    return classes.size();
  }

  /** The measure on nodes with this one's cards. */
  public FragmentationGauge on(Node node) {
    List<DeviceModel> cards = new ArrayList<>();
    node.devices().forEach(card -> cards.add(card.model()));
    return gauges.computeIfAbsent(cards, models -> new FragmentationGauge(classes, models));
  }

  /** Counts classes exactly while they are few, and merges neighbours when they are not. */
  private static final class ClassCensus {
    private static final int MOST_COUNTED = 4096;
    private static final int FINEST_BITS = 6;

    private Map<PackingClass, Long> counts = new HashMap<>();
    private long total;
    private int bits = Long.SIZE;

    void add(PackingClass jobs) {
      total++;
      counts.merge(bits == Long.SIZE ? jobs : jobs.coarsened(bits), 1L, Long::sum);
      if (counts.size() > MOST_COUNTED && bits > 1) {
        coarsen();
      }
    }

    private void coarsen() {
      bits = Math.min(FINEST_BITS, bits - 1);
      Map<PackingClass, Long> merged = new HashMap<>();
      counts.forEach((jobs, count) -> merged.merge(jobs.coarsened(bits), count, Long::sum));
      counts = merged;
    }

    List<WeightedClass> weighted() {
      List<Map.Entry<PackingClass, Long>> kept = popular();
      while (kept.size() > MOST_KEPT && bits > 1) {
        coarsen();
        kept = popular();
      }
      kept = kept.subList(0, Math.min(MOST_KEPT, kept.size()));
      double covered = (double) kept.stream().mapToLong(Map.Entry::getValue).sum() / total;
      return kept.stream()
          .map(
              entry ->
                  new WeightedClass(entry.getKey(), (double) entry.getValue() / total / covered))
          .toList();
    }

    private List<Map.Entry<PackingClass, Long>> popular() {
      List<Map.Entry<PackingClass, Long>> sorted = new ArrayList<>(counts.entrySet());
      sorted.sort(
          Map.Entry.<PackingClass, Long>comparingByValue()
              .reversed()
              .thenComparing(Map.Entry::getKey, PackingClass.LARGEST_FIRST));
      int kept = 0;
      for (long sum = 0; 100 * sum < POPULAR_PERCENT * total; kept++) {
        sum += sorted.get(kept).getValue();
      }
      return sorted.subList(0, kept);
    }
  }
}
