package io.github.xpusim.internal.report;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.formats.results.PlanFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
    String under = answers.size() > 1 || swept ? " under " + PlanWords.label(best) : "";
    lead.add(
        best.feasible()
            ? (answers.size() > 1 ? "The best answer is" : "The answer is")
                + under
                + (under.isEmpty() ? " " : ": ")
                + outcome(best)
                + "."
            : (swept ? "Under " + PlanWords.label(best) + ": " : "")
                + PlanWords.sentences(best).get(0));
    List<String> details = new ArrayList<>();
    best.goals().stream()
        .filter(goal -> !goal.met() || !goal.name().contains("unserved"))
        .forEach(
            goal ->
                details.add(
                    "The goal "
                        + goal.name()
                        + (goal.met() ? " is met" : " is missed")
                        + PlanWords.standing(best, goal)
                        + "."));
    answers.stream()
        .filter(answer -> !answer.equals(best))
        .limit(MOST_NAMED)
        .forEach(
            answer ->
                details.add(
                    "Under "
                        + answer.policy()
                        + ": "
                        + (answer.feasible() ? outcome(answer) : "no answer")
                        + "."));
    details.add(PlanWords.certainty(best));
    if (best.frontier().points().stream()
            .anyMatch(
                dot ->
                    List.of("uncertain", "unconfirmed").contains(dot.status())
                        && best.feasible()
                        && sign * dot.x() < sign * PlanWords.valueOf(best))
        && best.frontier().x().equals(best.objective().name())) {
      details.add(
          "Some better candidates meet the goals on average, but not with 95% confidence. More seeds may admit one of them.");
    }
    if (swept) {
      details.add("That is the first point of the sweep; the table below has them all.");
    }
    return new Html.Opening(lead, details);
  }

  private static String outcome(PlanFile.Answer answer) {
    Map<String, @Nullable Object> choice = requireNonNull(answer.choice());
    Iterator<String> paths = Words.shortPaths(List.copyOf(choice.keySet())).iterator();
    List<String> settings = new ArrayList<>();
    choice.values().forEach(value -> settings.add(paths.next() + " = " + value));
    String name = answer.objective().name();
    return (settings.isEmpty() ? "the scenario as it is" : Words.listed(settings, settings.size()))
        + (choice.containsKey(name)
            ? ""
            : ", for a "
                + PlanWords.plain(name).toLowerCase(Locale.ROOT)
                + " of "
                + PlanWords.print(name, PlanWords.valueOf(answer)));
  }
}
