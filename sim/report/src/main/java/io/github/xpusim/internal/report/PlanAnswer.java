package io.github.xpusim.internal.report;

import io.github.xpusim.internal.formats.results.PlanFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** What a plan found, in sentences for a reader who did not write its scenario. */
final class PlanAnswer {
  private static final int MOST_NAMED = 5;

  /** Those at the first point of the sweep. */
  private final List<PlanFile.Answer> answers;

  private final boolean swept;

  PlanAnswer(PlanFile plan) {
    Object point = plan.answers().get(0).point();
    answers = plan.answers().stream().filter(answer -> answer.point().equals(point)).toList();
    swept = answers.size() < plan.answers().size();
  }

  Html.Opening opening() {
    PlanFile.Answer first = answers.get(0);
    double sign = first.objective().maximised() ? -1 : 1;
    PlanFile.Answer best =
        answers.stream()
            .filter(
                answer ->
                    answer.feasible() && answer.objective().name().equals(first.objective().name()))
            .min(Comparator.comparingDouble(answer -> sign * PlanWords.valueOf(answer)))
            .or(() -> answers.stream().filter(PlanFile.Answer::feasible).findFirst())
            .orElse(first);
    List<String> lead = new ArrayList<>();
    double unserved = best.figures().getOrDefault(Metric.UNSERVED.column(), 0.0);
    if (unserved > 0) {
      lead.add("This leaves " + Words.count(unserved, "job") + " unserved.");
    }
    String under = answers.size() > 1 || swept ? "Under " + PlanWords.label(best) + ": " : "";
    lead.add(
        under
            + PlanWords.sentences(best).get(0)
            + (best.feasible() ? " That gives " + outcome(best) + "." : ""));
    List<String> details = new ArrayList<>();
    details.add(
        best.goals().stream()
            .map(
                goal ->
                    goal.name()
                        + (goal.met() ? " is met" : " is missed")
                        + PlanWords.standing(best, goal))
            .collect(Collectors.joining("; ", "The goal ", ".")));
    List<String> others =
        answers.stream()
            .filter(answer -> !answer.equals(best))
            .map(
                answer ->
                    answer.policy()
                        + (answer.feasible() ? " gives " + outcome(answer) : " has no answer"))
            .toList();
    if (!others.isEmpty()) {
      details.add("Of the other policies, " + Words.listed(others, MOST_NAMED) + ".");
    }
    details.add(PlanWords.certainty(best));
    if (swept) {
      details.add("That is the first point of the sweep; the table below has them all.");
    }
    return new Html.Opening(lead, details);
  }

  private static String outcome(PlanFile.Answer answer) {
    String name = answer.objective().name();
    return PlanWords.plain(name).toLowerCase(Locale.ROOT)
        + " "
        + PlanWords.print(name, PlanWords.valueOf(answer));
  }
}
