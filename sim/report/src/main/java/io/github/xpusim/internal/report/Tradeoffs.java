package io.github.xpusim.internal.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the shortest waits cost: in money, in other figures, and to some of the jobs. */
final class Tradeoffs {
  private static final int MOST_QUEUES = 3;
  private static final int MOST_POLICIES = 5;

  /** A side effect is worth a word if it exceeds the baseline's by this factor. */
  private static final double NOTABLE = 1.02;

  private final Results.Point point;
  private final Differences differences;
  private final Results.Entry baseline;
  private final Results.Entry leader;

  Tradeoffs(Results results, Differences differences, Results.Entry leader) {
    this.point = results.focus();
    this.differences = differences;
    this.baseline = point.baseline();
    this.leader = leader;
  }

  /** What else the leader clearly gains, and what it gives up. */
  List<String> ofLeader(GroupDifferences groups) {
    List<String> losses = changes("worse");
    Stream.of(
            Metric.STRETCH, Metric.THROTTLED, Metric.OOM_EVENTS, Metric.EVICTIONS, Metric.LOST_WORK)
        .filter(
            metric ->
                leader.figures().hasNotable(metric)
                    && leader.mean(metric) > NOTABLE * baseline.mean(metric))
        .forEach(metric -> losses.add(against(metric)));
    losses.addAll(groups.losers(leader));
    List<String> gains = changes("better");
    List<String> sentences = new ArrayList<>();
    if (!gains.isEmpty()) {
      sentences.add(leader.policy() + " clearly improves " + Words.listed(gains, 4) + ".");
    }
    if (!losses.isEmpty()) {
      sentences.add(leader.policy() + " pays for its waits in " + Words.listed(losses, 6) + ".");
    }
    return sentences;
  }

  private List<String> changes(String verdict) {
    return Stream.of(
            Metric.WAIT_P95, Metric.TURNAROUND_P95, Metric.UTILISATION, Metric.FRAGMENTATION)
        .filter(
            metric ->
                differences
                    .of(leader, metric)
                    .filter(found -> found.verdict().equals(verdict))
                    .isPresent())
        .map(this::against)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private String against(Metric metric) {
    return metric.word()
        + " ("
        + leader.figures().inWords(metric)
        + " against "
        + baseline.figures().inWords(metric)
        + ")";
  }

  /** The leader's bill, and that of the cheapest policy. */
  List<String> money() {
    List<Results.Entry> priced =
        point.entries().stream().filter(entry -> !Double.isNaN(entry.mean(Metric.COST))).toList();
    List<String> sentences = new ArrayList<>();
    if (priced.contains(leader)) {
      sentences.add(
          "The run costs "
              + leader.figures().print(Metric.COST)
              + " under "
              + leader.policy()
              + versus(leader)
              + ".");
    }
    priced.stream()
        .min(Comparator.comparingDouble(entry -> entry.mean(Metric.COST)))
        .filter(cheapest -> cheapest.mean(Metric.COST) < leader.mean(Metric.COST))
        .ifPresent(
            cheapest ->
                sentences.add(
                    "The cheapest is %s, at %s%s, with a mean wait of %s%s."
                        .formatted(
                            cheapest.policy(),
                            cheapest.figures().print(Metric.COST),
                            versus(cheapest),
                            cheapest.figures().inWords(Metric.WAIT_MEAN),
                            cheapest.mean(Metric.UNSERVED) > 0
                                ? " and "
                                    + Words.count(cheapest.mean(Metric.UNSERVED), "job")
                                    + " unserved"
                                : "")));
    return sentences;
  }

  private String versus(Results.Entry entry) {
    double theirs = baseline.mean(Metric.COST);
    if (entry.index() == baseline.index() || Double.isNaN(theirs)) {
      return "";
    }
    boolean chance =
        differences
            .of(entry, Metric.COST)
            .filter(found -> found.low() * found.high() < 0)
            .isPresent();
    return ", against "
        + Unit.MONEY.print(theirs)
        + " under "
        + baseline.policy()
        + Words.change(entry.mean(Metric.COST), theirs)
        + (chance ? ", which may be chance" : "");
  }

  /** Where a few queues are best served by different policies, the mean over all hides that. */
  static List<String> queues(Groups groups) {
    Comparator<Groups.Member> byWait = Comparator.comparingDouble(Groups.Member::meanWait);
    Map<String, List<Groups.Member>> queues = groups.largest("queue", MOST_QUEUES);
    queues
        .values()
        .removeIf(members -> members.stream().noneMatch(member -> member.meanWait() >= 1));
    long winners =
        queues.values().stream()
            .map(members -> Collections.min(members, byWait).entry().index())
            .distinct()
            .count();
    List<String> sentences = new ArrayList<>();
    if (winners > 1 && groups.count("queue") <= MOST_QUEUES) {
      queues.forEach(
          (queue, members) -> {
            List<String> waits =
                members.stream()
                    .filter(member -> !Double.isNaN(member.meanWait()))
                    .sorted(byWait)
                    .map(
                        member ->
                            member.figures().inWords(Metric.WAIT_MEAN)
                                + " under "
                                + member.entry().policy())
                    .toList();
            sentences.add(
                "In queue "
                    + queue
                    + ", the mean wait is "
                    + Words.listed(waits, MOST_POLICIES)
                    + ".");
          });
    }
    return sentences;
  }
}
