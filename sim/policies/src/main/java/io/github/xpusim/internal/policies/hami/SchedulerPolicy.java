package io.github.xpusim.internal.policies.hami;

import io.github.xpusim.internal.policies.Packing;
import java.util.Map;

/**
 * The node and GPU policies, as the words that were written. HAMi knows one word of each pair, and
 * silently reads any other as the second.
 */
public record SchedulerPolicy(String node, String gpu) {
  public static final String BINPACK = "binpack";
  public static final String SPREAD = "spread";
  public static final String NODE_ANNOTATION = "hami.io/node-scheduler-policy";
  public static final String GPU_ANNOTATION = "hami.io/gpu-scheduler-policy";
  public static final SchedulerPolicy DEFAULT = new SchedulerPolicy(BINPACK, SPREAD);

  public static boolean isKnown(String word) {
    return word.equals(BINPACK) || word.equals(SPREAD);
  }

  /** The policies of a pod with these annotations, in a cluster that has this default. */
  public SchedulerPolicy forPod(Map<String, String> annotations) {
    return new SchedulerPolicy(
        annotations.getOrDefault(NODE_ANNOTATION, node),
        annotations.getOrDefault(GPU_ANNOTATION, gpu));
  }

  public Packing amongNodes() {
    return node.equals(SPREAD) ? Packing.SPREAD : Packing.BINPACK;
  }

  public Packing amongCards() {
    return gpu.equals(BINPACK) ? Packing.BINPACK : Packing.SPREAD;
  }
}
