package io.github.xpusim.model;

/** A Kubernetes taint that keeps pods off a node: one whose effect is NoSchedule or NoExecute. */
public record Taint(String key, String value, String effect) {
  /** What Kubernetes puts on a cordoned node. */
  public static final Taint CORDON =
      new Taint("node.kubernetes.io/unschedulable", "", "NoSchedule");

  /**
   * Whether Kubernetes set it for the node's state (cordoned, not ready), not an admin for its
   * role.
   */
  public boolean marksState() {
    return key.startsWith("node.kubernetes.io/");
  }
}
