package io.github.xpusim.internal.policies.azure.formula;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.policies.azure.formula.Value.Num;
import io.github.xpusim.internal.policies.azure.formula.Value.Span;
import io.github.xpusim.internal.policies.azure.formula.Value.Stamp;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Works out how far back a formula can read, so that a run need not keep older samples. It goes
 * through every branch with the few values that each expression could have, taking the present as
 * tick 0. An empty set of values means that they are not known.
 */
final class Lookback {
  private static final Set<Value> UNKNOWN = Set.of();
  private static final Set<Value> EITHER = Set.of(Num.FALSE, Num.TRUE);
  private static final int MOST_VALUES = 32;

  private final Map<Metric, Long> instants = new EnumMap<>(Metric.class);
  private final Map<String, Set<Value>> variables = new HashMap<>();
  private final Deque<Set<Value>> stack = new ArrayDeque<>();

  private Lookback() {}

  static Map<Metric, Long> of(List<Step> steps) {
    Lookback lookback = new Lookback();
    steps.forEach(lookback::follow);
    return lookback.instants;
  }

  private void follow(Step step) {
    switch (step.code()) {
      case CONSTANT -> stack.push(Set.of(requireNonNull(step.constant())));
      case LOAD ->
          stack.push(
              Names.OUTPUTS.contains(step.name())
                  ? UNKNOWN
                  : variables.getOrDefault(step.name(), UNKNOWN));
      case METRIC -> {
        instants.merge(requireNonNull(step.metric()), 1L, Math::max);
        stack.push(UNKNOWN);
      }
      case STORE -> variables.put(step.name(), stack.pop());
      case STORE_READ_ONLY, DROP, AND, OR, CHOOSE -> stack.pop();
      case NEGATE -> stack.push(apply(Operator.TIMES, stack.pop(), Set.of(new Num(-1))));
      case NOT, TRUTH -> replace(1, EITHER);
      case BINARY -> {
        Set<Value> right = stack.pop();
        stack.push(apply(requireNonNull(step.operator()), stack.pop(), right));
      }
      case CALL ->
          replace(
              step.operand(),
              step.name().equals("time") && step.operand() == 0 ? Set.of(new Stamp(0)) : UNKNOWN);
      case MEMBER -> replace(1, UNKNOWN);
      case METHOD -> method(step);
      case JOIN -> stack.push(union(stack.pop(), stack.pop()));
      case JUMP -> {}
    }
  }

  private void method(Step step) {
    Metric metric = step.metric();
    if (metric == null) {
      replace(step.operand() + 1, UNKNOWN);
      return;
    }
    long furthest = 1;
    for (int argument = step.operand() - 1; argument >= 0; argument--) {
      Set<Value> values = stack.pop();
      // A third argument can only be a percentage.
      if (argument < 2) {
        furthest =
            Math.max(
                furthest, values.stream().mapToLong(Lookback::reach).max().orElse(Long.MAX_VALUE));
      }
    }
    instants.merge(metric, furthest, Math::max);
    stack.push(step.name().equals("GetSamplePeriod") ? Set.of(new Span(Ticks.SAMPLE)) : UNKNOWN);
  }

  private static long reach(Value argument) {
    if (argument instanceof Span span) {
      return span.ticks() / Ticks.SAMPLE + 2;
    }
    if (argument instanceof Stamp stamp) {
      return 2 - stamp.ticks() / Ticks.SAMPLE;
    }
    return argument instanceof Num count ? (long) count.value() : 1;
  }

  private void replace(int operands, Set<Value> result) {
    for (int i = 0; i < operands; i++) {
      stack.pop();
    }
    stack.push(result);
  }

  private static Set<Value> apply(Operator operator, Set<Value> left, Set<Value> right) {
    if (operator.compares()) {
      return EITHER;
    }
    try {
      Set<Value> results = new HashSet<>();
      left.forEach(a -> right.forEach(b -> results.add(operator.apply(a, b))));
      return results.size() > MOST_VALUES ? UNKNOWN : results;
    } catch (FormulaError e) {
      return UNKNOWN;
    }
  }

  private static Set<Value> union(Set<Value> one, Set<Value> other) {
    Set<Value> both = new HashSet<>(one);
    both.addAll(other);
    return one.isEmpty() || other.isEmpty() || both.size() > MOST_VALUES ? UNKNOWN : both;
  }
}
