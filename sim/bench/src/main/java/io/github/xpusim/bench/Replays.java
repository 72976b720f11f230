package io.github.xpusim.bench;

import java.nio.file.Path;
import java.util.List;

/** The rows that replay a seeded trace, each a step from the base in one dimension. */
final class Replays {
  static final int NODES = 1200;
  private static final String BASE = "base";
  private static final String HAMI = "hami-2.5";
  private static final String KUBERNETES = "kubernetes";

  private Replays() {}

  static List<Case> cases(double scale) {
    int jobs = Case.scaled(500_000, scale);
    Traffic whole = new Traffic(Mix.WHOLE, 2 * jobs, NODES, 0.8);
    Traffic base = new Traffic(Mix.SHARED, jobs, NODES, 0.7);
    return List.of(
        new Case(
            "peer",
            "CloudSim Plus, first fit, " + Case.count(whole.jobs()) + " whole-card jobs",
            Target.NONE,
            desk -> Peer.measure(desk, whole)),
        new Case(
            "whole",
            "the same jobs, `hami-2.5`, `fifo`",
            new Target(Target.Kind.FASTER, "peer", 2),
            replay(whole, HAMI, "fifo", "")),
        new Case(
            BASE,
            Case.count(jobs) + " shared-card jobs, `hami-2.5`, `kubernetes`",
            Target.atMost(1, "whole"),
            replay(base, HAMI, KUBERNETES, "")),
        new Case(
            "jobs",
            "10 times the jobs, in a 512 MiB heap",
            Target.atMost(10, BASE),
            replay(new Traffic(Mix.SHARED, 10 * jobs, NODES, 0.7), HAMI, KUBERNETES, "-Xmx512m")),
        step("nodes", "10 times the nodes", 2, new Traffic(Mix.SHARED, jobs, 10 * NODES, 0.7)),
        step("backlog", "load 1.5", 2, new Traffic(Mix.SHARED, jobs, NODES, 1.5)),
        step(
            "distinct",
            "a different request in every row",
            2.5,
            new Traffic(Mix.DISTINCT, jobs, NODES, 0.7)),
        step(
            "distinct-nodes",
            "that, with 10 times the nodes",
            3,
            new Traffic(Mix.DISTINCT, jobs, 10 * NODES, 0.7)),
        step(
            "distinct-backlog",
            "that, at load 1.5",
            4,
            new Traffic(Mix.DISTINCT, jobs, NODES, 1.5)),
        new Case(
            "hami-2.9",
            "base under `hami-2.9`",
            Target.atMost(3, BASE),
            replay(base, "hami-2.9", KUBERNETES, "")),
        new Case(
            "vxpu",
            "base on Ascend, under `vxpu`",
            Target.atMost(3, BASE),
            replay(new Traffic(Mix.ASCEND, jobs, NODES, 0.7), "vxpu", KUBERNETES, "")),
        new Case("easy", "base under `easy`", Target.beside(BASE), replay(base, HAMI, "easy", "")),
        new Case(
            "volcano",
            "base under `volcano`",
            Target.beside(BASE),
            replay(base, HAMI, "volcano", "")),
        new Case(
            "gangs",
            "base with 4 replicas in one job of 10",
            Target.beside(BASE),
            replay(new Traffic(Mix.GANGS, jobs, NODES, 0.7), HAMI, KUBERNETES, "")));
  }

  private static Case step(String name, String work, double timesBase, Traffic traffic) {
    return new Case(
        name, work, Target.atMost(timesBase, BASE), replay(traffic, HAMI, KUBERNETES, ""));
  }

  static Case.Measurement replay(
      Traffic traffic, String allocator, String queue, String javaOptions) {
    return desk -> {
      Path trace = traffic.writeInto(desk.inputs());
      Cost cost = desk.run(traffic.scenario(trace, allocator, queue), 1, javaOptions);
      desk.expectCompleted(traffic.jobs());
      return cost;
    };
  }
}
