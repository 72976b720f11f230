package io.github.xpusim.internal.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * What a study found, in sentences made from its figures. Unserved jobs come first, since a policy
 * can shorten waits by turning jobs away.
 */
final class Answer {
  private final Results results;
  private final Differences differences;
  private final Results.Point point;
  private final Results.Entry baseline;
  private final Results.Entry leader;

  /** Lower is better. */
  private final ToDoubleFunction<Results.Entry> score;

  Answer(Results results, Differences differences) {
    this.results = results;
    this.differences = differences;
    point = results.focus();
    baseline = point.baseline();
    score =
        entry ->
            results.isPacking() ? -entry.mean(Metric.ALLOCATION) : entry.mean(Metric.WAIT_MEAN);
    leader = leaderAt(point);
  }

  private Results.Entry leaderAt(Results.Point at) {
    return contenders(at).stream()
        .min(
            Comparator.comparingDouble(score)
                .thenComparingDouble(entry -> entry.mean(Metric.SLOWDOWN)))
        .orElse(at.baseline());
  }

  private List<Results.Entry> contenders(Results.Point at) {
    double fewest =
        at.entries().stream()
            .mapToDouble(entry -> entry.mean(Metric.UNSERVED))
            .filter(Double::isFinite)
            .min()
            .orElse(0);
    return at.entries().stream()
        .filter(
            entry ->
                results.isPacking()
                    || entry.mean(Metric.UNSERVED)
                        <= fewest + UnservedJobs.TOLERANCE * entry.mean(Metric.JOBS))
        .toList();
  }

  /** The unserved jobs, if any, then who leads, by how much and how surely. */
  List<String> brief() {
    String at = results.points().size() > 1 ? "At " + results.shortLabel(point) + ": " : "";
    List<String> sentences =
        new ArrayList<>(results.isPacking() ? List.of() : UnservedJobs.at(point));
    sentences.add(results.isPacking() ? packing() : lead());
    sentences.set(0, at + sentences.get(0));
    return sentences;
  }

  /** The same with what would undo it, then all else that a reader needs in order to choose. */
  Html.Opening opening(Groups groups, GroupDifferences ofGroups) {
    Tradeoffs tradeoffs = new Tradeoffs(results, differences, leader);
    List<String> cautions =
        Stream.of(tradeoffs.exhaustedMemory(), tradeoffs.sacrificedQueue(groups))
            .flatMap(Optional::stream)
            .toList();
    List<String> others =
        results.isPacking()
            ? others(Metric.ALLOCATION, "Clearly more than", "Clearly less than")
            : others(
                Metric.WAIT_MEAN,
                "Clearly shorter mean waits than",
                "Clearly longer mean waits than");
    List<String> lead = new ArrayList<>(brief());
    lead.addAll(cautions);
    if (cautions.isEmpty() && !leadsClearly()) {
      // The news is then elsewhere: in the bill, or in the policies that do differ.
      lead.addAll(tradeoffs.cheapest().map(List::of).orElse(others));
    }
    List<String> details = new ArrayList<>(Tradeoffs.queues(groups));
    tradeoffs.bill().ifPresent(details::add);
    tradeoffs.cheapest().ifPresent(details::add);
    details.addAll(tradeoffs.ofLeader(ofGroups));
    details.addAll(others);
    mainCause().ifPresent(details::add);
    overTheSweep().ifPresent(details::add);
    details.removeAll(lead);
    return new Html.Opening(lead, details);
  }

  private boolean leadsClearly() {
    return differences
        .of(leader, results.isPacking() ? Metric.ALLOCATION : Metric.WAIT_MEAN)
        .filter(found -> found.verdict().equals("better"))
        .isPresent();
  }

  private String lead() {
    String wait = leader.figures().inWords(Metric.WAIT_MEAN);
    if (Double.isNaN(leader.mean(Metric.WAIT_MEAN))) {
      return "No job started, so there are no waits to compare.";
    }
    if (point.entries().size() == 1) {
      return "The mean wait is %s and the p95 wait %s, with %s of the fleet booked and %s of its compute used."
          .formatted(
              wait,
              leader.figures().inWords(Metric.WAIT_P95),
              leader.figures().print(Metric.ALLOCATION),
              leader.figures().print(Metric.UTILISATION));
    }
    if (point.entries().stream()
        .allMatch(entry -> entry.mean(Metric.WAIT_MEAN) == baseline.mean(Metric.WAIT_MEAN))) {
      return "Every policy gives the same mean wait, " + wait + ".";
    }
    String among =
        contenders(point).size() < point.entries().size()
            ? "Among those that serve the most jobs, "
            : "";
    if (leader.mean(Metric.WAIT_MEAN) == baseline.mean(Metric.WAIT_MEAN)) {
      return (among.isEmpty() ? "No" : among + "no")
          + " policy has a shorter mean wait than "
          + baseline.policy()
          + ", at "
          + wait
          + ".";
    }
    boolean bounds = leader.figures().isCutShort() || baseline.figures().isCutShort();
    return "%s%s has the shortest mean wait: %s, against %s under %s%s. %s"
        .formatted(
            among,
            leader.policy(),
            wait,
            baseline.figures().inWords(Metric.WAIT_MEAN),
            baseline.policy(),
            bounds
                ? ""
                : Words.change(leader.mean(Metric.WAIT_MEAN), baseline.mean(Metric.WAIT_MEAN)),
            bounds
                ? "Unfinished jobs would have waited longer still, so the true difference is not known."
                : sureness(Metric.WAIT_MEAN));
  }

  private String packing() {
    String share = leader.figures().print(Metric.ALLOCATION);
    if (leader.index() == baseline.index()) {
      return "%s hands out %s of the cards%s."
          .formatted(
              leader.policy(), share, point.entries().size() > 1 ? ", and no policy more" : "");
    }
    return "%s hands out the most: %s of the cards, against %s under %s. %s"
        .formatted(
            leader.policy(),
            share,
            baseline.figures().print(Metric.ALLOCATION),
            baseline.policy(),
            sureness(Metric.ALLOCATION));
  }

  private String sureness(Metric metric) {
    return differences
        .of(leader, metric)
        .filter(found -> !found.interval().isEmpty())
        .map(
            found ->
                (found.low() * found.high() > 0 ? "That is more than chance" : "That may be chance")
                    + ": the difference is "
                    + found.interval()
                    + ", with 95% confidence.")
        .orElse("That holds for these jobs; there is too little to tell it from chance.");
  }

  /** The rest of the policies that differ from the baseline beyond chance. */
  private List<String> others(Metric metric, String gain, String loss) {
    List<String> sentences = new ArrayList<>();
    for (String verdict : List.of("better", "worse")) {
      List<String> named =
          point.entries().stream()
              .filter(entry -> entry.index() != leader.index())
              .sorted(Comparator.comparingDouble(score))
              .filter(
                  entry ->
                      differences
                          .of(entry, metric)
                          .filter(found -> found.verdict().equals(verdict))
                          .isPresent())
              .map(
                  entry ->
                      entry.policy()
                          + " ("
                          + entry.figures().inWords(metric)
                          + (Double.isNaN(entry.mean(Metric.COST))
                              ? ""
                              : ", costing " + entry.figures().print(Metric.COST))
                          + ")")
              .toList();
      if (!named.isEmpty()) {
        sentences.add(
            (verdict.equals("better") ? gain : loss)
                + " "
                + baseline.policy()
                + ": "
                + Words.listed(named, 5)
                + ".");
      }
    }
    return sentences;
  }

  private Optional<String> mainCause() {
    double wait = baseline.mean(Metric.WAIT_MEAN);
    Metric cause = Collections.max(Metric.CAUSES, Comparator.comparingDouble(baseline::mean));
    return wait > 0
        ? Optional.of(
            "Under %s, %s of the waiting is because %s."
                .formatted(
                    baseline.policy(),
                    Words.percent(baseline.mean(cause) / wait),
                    CauseSections.meaning(cause)))
        : Optional.empty();
  }

  private Optional<String> overTheSweep() {
    if (results.points().size() == 1) {
      return Optional.empty();
    }
    String opening =
        "All that is at one point of the sweep"
            + (results.isPacking() ? ". " : ", where waits are longest. ");
    if (point.entries().size() == 1) {
      Results.Point best =
          Collections.min(
              results.points(),
              Comparator.comparingDouble(at -> score.applyAsDouble(at.baseline())));
      Metric metric = results.isPacking() ? Metric.ALLOCATION : Metric.WAIT_MEAN;
      return Optional.of(
          opening
              + "At "
              + results.shortLabel(best)
              + ", the "
              + metric.word()
              + " is "
              + best.baseline().figures().inWords(metric)
              + ", and "
              + UnservedJobs.of(best.baseline())
              + " jobs go unserved.");
    }
    Map<String, List<String>> leads = new LinkedHashMap<>();
    for (Results.Point at : results.points()) {
      leads
          .computeIfAbsent(leaderAt(at).policy(), unused -> new ArrayList<>())
          .add(String.join("/", at.values()));
    }
    List<String> parts = new ArrayList<>();
    leads.forEach((policy, where) -> parts.add(policy + " at " + Words.listed(where, 4)));
    return Optional.of(
        opening
            + (leads.size() == 1
                ? "No policy beats " + leader.policy() + " on that figure at any point shown."
                : "In the lead, by chance or not: " + String.join("; ", parts) + "."));
  }
}
