package io.github.xpusim.internal.tools.explain;

import io.github.xpusim.internal.core.engine.Inquiry;
import io.github.xpusim.internal.core.engine.Survey;
import io.github.xpusim.internal.core.metrics.Attempt;
import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.internal.core.text.Plurals;
import io.github.xpusim.internal.tools.words.Phrases;
import io.github.xpusim.internal.tools.words.SurveyLines;
import java.util.ArrayList;
import java.util.List;

/** What a replay adds to a job's stored facts: why it waited, and why it went where it did. */
final class Reasons {
  private static final int MOST_ATTEMPTS = 8;

  private final List<String> lines = new ArrayList<>();

  private Reasons() {}

  /** A line at a time. */
  static List<String> of(Inquiry inquiry, boolean started) {
    Reasons reasons = new Reasons();
    reasons.tell(inquiry, started);
    return reasons.lines;
  }

  private void tell(Inquiry inquiry, boolean started) {
    tellAttempts(inquiry.outcome().attempts());
    Inquiry.Arrival arrival = inquiry.arrival();
    if (arrival != null) {
      String ahead =
          arrival.ahead() == 0
              ? ""
              : ", behind "
                  + Plurals.count(arrival.ahead(), "job")
                  + " with "
                  + arrival.head()
                  + " at the head";
      add(
          "",
          "When it arrived"
              + ahead
              + ", of "
              + Plurals.count(arrival.survey().nodes(), "node")
              + ":");
      lines.addAll(SurveyLines.answers(arrival.survey()));
    }
    if (inquiry.holders().jobs() > 0) {
      add(
          "",
          "While it waited, "
              + Plurals.count(inquiry.holders().jobs(), "job")
              + " held the nodes that could take it. Most was held by:");
      for (Inquiry.Holder holder : inquiry.holders().greatest()) {
        String user = holder.job().user().isEmpty() ? "" : " (user " + holder.job().user() + ")";
        add(
            "  "
                + holder.job().id()
                + user
                + " on "
                + Phrases.place(holder.node(), holder.shares())
                + ", for "
                + Phrases.length(holder.overlapMs())
                + " of the wait");
      }
    }
    Survey placement = inquiry.placement();
    if (placement != null) {
      String when =
          inquiry.freedBy().isEmpty()
              ? "When it started"
              : "It started as " + Phrases.some(inquiry.freedBy()) + " left its node. Then";
      add("", when + ", of " + Plurals.count(placement.nodes(), "node") + ":");
      lines.addAll(SurveyLines.answers(placement));
      lines.addAll(SurveyLines.readings(placement));
      lines.addAll(SurveyLines.choice(placement));
    } else if (started) {
      add("", "It was already running there when the cluster was recorded.");
    }
    Survey any = placement != null ? placement : arrival != null ? arrival.survey() : null;
    if (any != null) {
      any.cautions().forEach(caution -> add("", "Note: " + caution));
    }
  }

  /** Of a gang, or of a job that was evicted. */
  private void tellAttempts(List<Attempt> attempts) {
    if (!attempts.isEmpty()) {
      add("", "It ran " + (attempts.size() == 1 ? "once:" : attempts.size() + " times:"));
    }
    for (Attempt attempt : attempts.subList(0, Math.min(attempts.size(), MOST_ATTEMPTS))) {
      List<String> nodes =
          attempt.replicas().stream().map(replica -> replica.node().name()).distinct().toList();
      String end =
          attempt.eviction().isEmpty()
              ? ""
              : ", until "
                  + attempt.eviction()
                  + " at "
                  + Durations.seconds(attempt.endMs())
                  + " s; "
                  + Phrases.length(attempt.lostMs())
                  + " of work was lost";
      add("  from " + Durations.seconds(attempt.startMs()) + " s on " + Phrases.some(nodes) + end);
    }
    if (attempts.size() > MOST_ATTEMPTS) {
      add("  and so on; placements.csv has them all");
    }
  }

  private void add(String... more) {
    lines.addAll(List.of(more));
  }
}
