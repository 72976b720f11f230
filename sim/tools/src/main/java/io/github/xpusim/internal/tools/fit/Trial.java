package io.github.xpusim.internal.tools.fit;

import io.github.xpusim.internal.core.engine.DryRun;
import io.github.xpusim.internal.core.engine.Hopeless;
import io.github.xpusim.internal.core.engine.Survey;
import io.github.xpusim.internal.core.metrics.Status;
import io.github.xpusim.internal.core.text.Plurals;
import io.github.xpusim.internal.formats.manifest.Deployed;
import io.github.xpusim.internal.formats.scenario.Configuration;
import io.github.xpusim.internal.formats.trace.Vocabulary;
import io.github.xpusim.internal.tools.words.Phrases;
import io.github.xpusim.internal.tools.words.SurveyLines;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Pod;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Notes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Tries manifests' pods on one cluster under one allocator, and tells what happens. */
final class Trial {
  private static final int MOST_MORE = 100_000;
  private static final int MOST_LISTED = 20;

  /** Every node that the cluster could have, and which of them are not there yet. */
  record Growth(DryRun whole, Predicate<Node> isToCome) {}

  private final DryRun cluster;
  private final Growth growth;
  private final List<String> lines;
  private final Notes notes;
  private final Vocabulary vocabulary;

  Trial(DryRun cluster, Growth growth, Vocabulary vocabulary, List<String> lines, Notes notes) {
    this.growth = growth;
    this.vocabulary = vocabulary;
    this.cluster = cluster;
    this.lines = lines;
    this.notes = notes;
  }

  void introduce(Configuration configuration) {
    if (!lines.isEmpty()) {
      lines.add("");
    }
    lines.add(
        "Policy "
            + configuration.label()
            + " (allocator "
            + configuration.typeOf("allocator")
            + "), on "
            + Plurals.count(configuration.nodes().size(), "node")
            + " with "
            + Plurals.count(configuration.runningPods().pods().size(), "running pod"));
    if (cluster.displaced() > 0) {
      notes.warn(
          "Under "
              + configuration.label()
              + ", "
              + Plurals.count(cluster.displaced(), "running pod")
              + " found no place when rescheduled, and hold nothing here.");
    }
  }

  /** Places each object in turn, and says whether every pod found a place. */
  boolean apply(List<Deployed> objects) {
    boolean allFit = true;
    for (int from = 0, to; from < objects.size(); from = to) {
      to = from + 1;
      while (to < objects.size() && objects.get(to).isOfOneJobWith(objects.get(from))) {
        to++;
      }
      allFit &= applyTogether(objects.subList(from, to));
    }
    return allFit;
  }

  /** One object, or the tasks of one Volcano Job, of which enough must fit or none starts. */
  private boolean applyTogether(List<Deployed> tasks) {
    int placed = 0;
    for (Deployed task : tasks) {
      placed += apply(task);
    }
    int gang = tasks.get(0).minAvailable();
    if (gang > 1 && placed < gang) {
      cluster.undo(placed);
      lines.add(
          "  The job needs "
              + gang
              + " pods at once and has room for "
              + placed
              + ", so none of its pods would start.");
    }
    return placed == tasks.stream().mapToLong(Deployed::replicas).sum();
  }

  private int apply(Deployed object) {
    lines.add("");
    lines.add(
        object.kind()
            + " "
            + object.namespace()
            + "/"
            + object.name()
            + ", "
            + Plurals.count(object.replicas(), "pod")
            + " ("
            + object.location()
            + ")");
    lines.add("  Asks for: " + Phrases.request(object.request()));
    Survey survey = cluster.survey(replica(object, 0));
    lines.addAll(SurveyLines.readings(survey));
    tellConditions(object.request());
    survey.cautions().forEach(caution -> notes.warn(object.location() + ": " + caution));

    List<DryRun.Landing> landings = place(object, 0, object.replicas());
    for (int i = 0; i < Math.min(MOST_LISTED, landings.size()); i++) {
      lines.add(
          "  "
              + (object.replicas() == 1 ? "Fits" : "Pod " + (i + 1) + " fits")
              + " on "
              + Phrases.place(landings.get(i).node(), landings.get(i).shares()));
    }
    if (landings.size() > MOST_LISTED) {
      lines.add("  " + (landings.size() - MOST_LISTED) + " further pods fit too.");
    }
    if (landings.size() < object.replicas()) {
      tellWhyNot(object, landings.size());
      lines.add("  0 more would fit.");
    } else {
      int more = place(object, landings.size(), MOST_MORE).size();
      cluster.undo(more);
      lines.add("  " + (more == MOST_MORE ? "At least " : "") + more + " more would fit.");
    }
    return landings.size();
  }

  /** What production would check too, and the answer takes for granted. */
  private void tellConditions(Request request) {
    Pod pod = request.pod();
    if (pod == null || request.devices().isEmpty()) {
      return;
    }
    pod.containers().stream()
        .flatMap(container -> container.limits().keySet().stream())
        .filter(
            name ->
                !vocabulary.knowsResource(name)
                    && !request.devices().get(0).filter().vendors().contains(name))
        .distinct()
        .forEach(
            name ->
                lines.add(
                    "  Only if its node offers "
                        + name
                        + ", which no allocator knows; otherwise it stays pending."));
    if (request.nodeSelector().containsKey(Node.HOSTNAME)) {
      lines.add(
          "  Only if its node is named by a selector: HAMi refuses a pod with cards that sets nodeName.");
    }
  }

  private List<DryRun.Landing> place(Deployed object, int first, int most) {
    List<DryRun.Landing> landings = new ArrayList<>();
    while (landings.size() < most) {
      Optional<DryRun.Landing> landing = cluster.place(replica(object, first + landings.size()));
      if (landing.isEmpty()) {
        break;
      }
      landings.add(landing.get());
    }
    return landings;
  }

  private void tellWhyNot(Deployed object, int placed) {
    Job next = replica(object, placed);
    String which =
        object.replicas() == 1
            ? "It"
            : (object.replicas() - placed) + " of its " + object.replicas() + " pods";
    List<String> coming = growth.whole.poolsFor(next, growth.isToCome);
    Optional<Hopeless> hopeless =
        growth
            .whole
            .hopeless(next)
            .or(() -> coming.isEmpty() ? cluster.hopeless(next) : Optional.empty());
    if (hopeless.isPresent() && hopeless.get().status() == Status.REJECTED) {
      lines.add("  " + which + " would be rejected: " + hopeless.get().reason() + ".");
      return;
    }
    Survey survey = cluster.survey(next);
    lines.add(
        "  "
            + which
            + " would stay pending"
            + hopeless
                .map(why -> " for ever: " + why.reason())
                .orElse(
                    coming.isEmpty()
                        ? ""
                        : " until an autoscaler or an event adds a node to "
                            + String.join(" or ", coming))
            + ".");
    lines.add("  Of " + Plurals.count(survey.nodes(), "node") + ":");
    lines.addAll(SurveyLines.answers(survey));
  }

  private static Job replica(Deployed object, int number) {
    return Job.service(object.namespace() + "/" + object.name() + "-" + number, object.request());
  }
}
