package io.github.xpusim.internal.policies.azure.formula;

import io.github.xpusim.internal.core.text.Suggestions;
import io.github.xpusim.internal.policies.azure.formula.Formula.Doubt;
import io.github.xpusim.internal.policies.azure.formula.Step.Code;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Finds, without running a formula, what the service would accept and its author regret. */
final class Doubts {
  private static final Value SEVEN = new Value.Num(7);

  private final List<Step> steps;
  private final Set<String> assigned = new TreeSet<>();
  private final Map<String, Doubt> found = new LinkedHashMap<>();

  private Doubts(List<Step> steps) {
    this.steps = steps;
  }

  static List<Doubt> of(List<Step> steps) {
    Doubts doubts = new Doubts(steps);
    for (int i = 0; i < steps.size(); i++) {
      doubts.look(steps.get(i), i);
    }
    doubts.lookAtOutputs();
    return List.copyOf(doubts.found.values());
  }

  private void look(Step step, int index) {
    String name = step.name();
    if (step.metric() != null && step.metric().isRetired()) {
      add(step, step.metric().variable() + " is taken to be retired, so it never has a sample.");
    }
    switch (step.code()) {
      case STORE -> stored(step);
      case STORE_READ_ONLY -> fails(step, name + " is read-only");
      case LOAD -> {
        if (!assigned.contains(name) && !Names.OUTPUTS.contains(name)) {
          fails(step, Interpreter.unassigned(name, assigned).problem());
        }
      }
      case CALL -> known(step, "function", Functions.NAMES);
      case METHOD -> known(step, "method", Methods.NAMES);
      case MEMBER -> {
        known(step, "member", Ticks.MEMBERS);
        if (name.equals("weekday") && SEVEN.equals(steps.get(index + 1).constant())) {
          add(step, "Sunday is taken to be weekday 0, so the weekday is never 7; test for both.");
        }
      }
      default -> {}
    }
  }

  private void stored(Step step) {
    String name = step.name();
    assigned.add(name);
    if (!Names.OUTPUTS.contains(name)
        && steps.stream()
            .noneMatch(other -> other.code() == Code.LOAD && other.name().equals(name))) {
      Suggestions.closest(name, Names.OUTPUTS)
          .ifPresent(
              match ->
                  add(
                      step,
                      name
                          + " is a variable of your own, so it sets nothing; did you mean "
                          + match
                          + "?"));
    }
  }

  private void lookAtOutputs() {
    if (Names.OUTPUTS.stream()
        .noneMatch(name -> !name.equals(Names.OPTION) && assigned.contains(name))) {
      add(steps.get(0), "No target is assigned, so the pool never changes size.");
    } else if (!assigned.contains(Names.OPTION)) {
      add(
          steps.get(0),
          Names.OPTION
              + " is not set, so it is requeue: when the pool shrinks, running tasks are killed and start again."
              + " Set it to taskcompletion to let them finish.");
    }
  }

  private void known(Step step, String what, List<String> names) {
    if (!names.contains(step.name())) {
      fails(step, Suggestions.unknown(what, step.name(), names));
    }
  }

  private void fails(Step step, String problem) {
    add(
        step,
        "An evaluation that gets here fails: " + problem + (problem.endsWith("?") ? "" : "."));
  }

  private void add(Step step, String text) {
    found.putIfAbsent(text, new Doubt(step.position(), text));
  }
}
