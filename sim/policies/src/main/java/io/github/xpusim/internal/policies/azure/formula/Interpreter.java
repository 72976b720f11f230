package io.github.xpusim.internal.policies.azure.formula;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.text.Suggestions;
import io.github.xpusim.internal.policies.azure.formula.Value.Num;
import io.github.xpusim.internal.policies.azure.formula.Value.Stamp;
import io.github.xpusim.internal.policies.azure.formula.Value.Text;
import io.github.xpusim.internal.policies.azure.formula.Value.Vec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One evaluation of a formula. */
final class Interpreter {
  /** Our own limit: a hundred statements can otherwise double a vector until memory runs out. */
  private static final long MOST_ELEMENTS = 10_000_000;

  private static final int DEDICATED = Names.OUTPUTS.indexOf(Names.DEDICATED);
  private static final int LOW_PRIORITY = Names.OUTPUTS.indexOf(Names.LOW_PRIORITY);
  private static final int OPTION = Names.OUTPUTS.indexOf(Names.OPTION);

  private final List<Step> steps;
  private final List<String> names;
  private final PoolState state;
  private final long now;
  private final @Nullable Value[] variables;
  private final Position[] assignedAt = new Position[OPTION];
  private final List<Value> stack = new ArrayList<>();
  private long elements;
  private int next;

  Interpreter(List<Step> steps, List<String> names, PoolState state) {
    this.steps = steps;
    this.names = names;
    this.state = state;
    this.now = Ticks.of(state.now());
    this.variables = new Value[names.size()];
    variables[OPTION] = new Text(Names.OPTIONS.get(0));
  }

  static void limit(long elements) {
    if (elements > MOST_ELEMENTS) {
      throw FormulaError.value(
          "the vectors hold more than 10,000,000 values in all, which is beyond xpusim");
    }
  }

  Evaluation run() {
    try {
      while (next < steps.size()) {
        Step step = steps.get(next++);
        try {
          execute(step);
        } catch (FormulaError e) {
          throw e.at(step.position());
        }
      }
      return new Evaluation(
          target(DEDICATED),
          target(LOW_PRIORITY),
          load(OPTION).toString(),
          null,
          this::userVariables);
    } catch (FormulaError e) {
      return new Evaluation(
          state.dedicatedTarget(),
          state.lowPriorityTarget(),
          Names.OPTIONS.get(0),
          e,
          TreeMap::new);
    }
  }

  private void execute(Step step) {
    switch (step.code()) {
      case CONSTANT -> push(requireNonNull(step.constant()));
      case LOAD -> push(load(step.operand()));
      case METRIC -> push(read(requireNonNull(step.metric())));
      case STORE -> store(step, pop());
      case STORE_READ_ONLY ->
          throw new FormulaError(
              FormulaError.Kind.READ_ONLY,
              step.name() + " is read-only; give your variable another name");
      case DROP -> pop();
      case NEGATE -> push(Operator.negate(pop()));
      case NOT -> push(Num.of(!truth(step)));
      case BINARY -> {
        Value right = pop();
        push(requireNonNull(step.operator()).apply(pop(), right));
      }
      case CALL -> call(step.name(), arguments(step));
      case MEMBER -> push(member(pop(), step.name()));
      case METHOD -> push(method(step, arguments(step)));
      case AND, OR -> {
        boolean left = truth(step);
        if (left == (step.code() == Step.Code.OR)) {
          push(Num.of(left));
          next = step.operand();
        }
      }
      case TRUTH -> push(Num.of(truth(step)));
      case CHOOSE -> next = truth(step) ? next : step.operand();
      case JUMP -> next = step.operand();
      case JOIN -> {}
    }
  }

  private void call(String name, List<Value> arguments) {
    switch (name) {
      case "stop" -> {
        Functions.requireNone(name, arguments);
        next = steps.size();
      }
      case "rand" -> {
        Functions.requireNone(name, arguments);
        push(new Num(state.random()));
      }
      case "time" -> push(time(arguments));
      default -> push(Functions.call(name, arguments));
    }
  }

  private Stamp time(List<Value> arguments) {
    if (arguments.isEmpty()) {
      return new Stamp(now);
    }
    if (arguments.size() == 1 && arguments.get(0) instanceof Text text) {
      return new Stamp(text.value().isEmpty() ? now : Ticks.parse(text.value()));
    }
    throw FormulaError.type("time() takes one string, or nothing");
  }

  private static Value member(Value owner, String name) {
    if (owner instanceof Stamp stamp) {
      return new Num(Ticks.member(stamp.ticks(), name));
    }
    throw FormulaError.type(
        Methods.NAMES.contains(name)
            ? name + " is a method; write " + name + "(...)"
            : "only a timestamp has members, and this is a " + owner.type());
  }

  private Value method(Step step, List<Value> arguments) {
    Metric metric = step.metric();
    if (metric == null) {
      throw FormulaError.type(
          "only a read-only service variable, such as $PendingTasks, has methods");
    }
    return new Methods(metric, state, now).call(step.name(), arguments);
  }

  private Value read(Metric metric) {
    return new Num(metric.isLive() ? state.live(metric) : state.samples(metric).last());
  }

  private Value load(int slot) {
    Value value = variables[slot < OPTION ? winner(slot) : slot];
    if (value != null) {
      return value;
    }
    if (slot < OPTION) {
      return new Num(slot < LOW_PRIORITY ? state.dedicatedTarget() : state.lowPriorityTarget());
    }
    throw unassigned(names.get(slot), userVariables().keySet());
  }

  static FormulaError unassigned(String name, Collection<String> assigned) {
    String hint =
        Suggestions.closest(name, Stream.concat(assigned.stream(), Names.all().stream()).toList())
            .map(match -> "did you mean '" + match + "'?")
            .orElse(
                name.equals("true") || name.equals("false") ? "write 1 or 0" : "assign it first");
    return new FormulaError(FormulaError.Kind.UNDEFINED, "'" + name + "' has no value; " + hint);
  }

  /**
   * The slot that holds a target: that of its full name once assigned, else its alias's (section
   * 5).
   */
  private int winner(int slot) {
    int full = slot < LOW_PRIORITY ? DEDICATED : LOW_PRIORITY;
    return variables[full] != null ? full : full + 1;
  }

  private void store(Step step, Value value) {
    int slot = step.operand();
    if (slot < OPTION) {
      value.number(step.name());
      assignedAt[slot] = step.position();
    } else if (slot == OPTION && !Names.OPTIONS.contains(value.toString())) {
      String problem = Names.OPTION + " takes one of " + String.join(", ", Names.OPTIONS);
      throw value instanceof Text ? FormulaError.value(problem) : FormulaError.type(problem);
    }
    variables[slot] = value;
  }

  private double target(int slot) {
    Value value = load(slot);
    double target = value.number(names.get(slot));
    if (!Double.isFinite(target)) {
      throw FormulaError.value(names.get(slot) + " is " + value + "; check for a division by zero")
          .at(assignedAt[winner(slot)]);
    }
    return Math.max(0, target);
  }

  private SortedMap<String, Value> userVariables() {
    SortedMap<String, Value> assigned = new TreeMap<>();
    for (int slot = OPTION + 1; slot < variables.length; slot++) {
      Value value = variables[slot];
      if (value != null) {
        assigned.put(names.get(slot), value);
      }
    }
    return assigned;
  }

  private boolean truth(Step step) {
    Value value = pop();
    return (value instanceof Num number ? number.value() : value.number("'" + step.name() + "'"))
        != 0;
  }

  private List<Value> arguments(Step step) {
    Value[] arguments = new Value[step.operand()];
    for (int i = arguments.length - 1; i >= 0; i--) {
      arguments[i] = pop();
    }
    return Arrays.asList(arguments);
  }

  private void push(Value value) {
    if (value instanceof Vec vector) {
      elements += vector.elements.length;
      limit(elements);
    }
    stack.add(value);
  }

  private Value pop() {
    return stack.remove(stack.size() - 1);
  }
}
