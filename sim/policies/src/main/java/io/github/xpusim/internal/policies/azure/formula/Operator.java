package io.github.xpusim.internal.policies.azure.formula;

import io.github.xpusim.internal.policies.azure.formula.FormulaValue.Num;
import io.github.xpusim.internal.policies.azure.formula.FormulaValue.Text;
import io.github.xpusim.internal.policies.azure.formula.FormulaValue.TimeInterval;
import io.github.xpusim.internal.policies.azure.formula.FormulaValue.TimeValue;
import io.github.xpusim.internal.policies.azure.formula.FormulaValue.Vec;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The operators that evaluate both operands, on the pairs of types that autoscale-formula.md's
 * section 3 allows.
 */
enum Operator {
  EQUAL("==", 3),
  UNEQUAL("!=", 3),
  LESS("<", 4),
  AT_MOST("<=", 4),
  GREATER(">", 4),
  AT_LEAST(">=", 4),
  PLUS("+", 5),
  MINUS("-", 5),
  TIMES("*", 6),
  OVER("/", 6);

  final String symbol;

  /** A higher one binds tighter. */
  final int precedence;

  Operator(String symbol, int precedence) {
    this.symbol = symbol;
    this.precedence = precedence;
  }

  boolean compares() {
    return precedence < PLUS.precedence;
  }

  FormulaValue apply(FormulaValue left, FormulaValue right) {
    if (left instanceof Num a && right instanceof Num b) {
      return new Num(apply(a.value(), b.value()));
    }
    FormulaValue result =
        compares()
            ? compare(left, right)
            : left instanceof Vec vector
                ? elementwise(vector.elements, right)
                : onTimes(left, right);
    if (result == null) {
      throw FormulaError.type(
          "there is no " + left.type() + " " + symbol + " " + right.type() + hint(left, right));
    }
    return result;
  }

  private double apply(double a, double b) {
    return switch (this) {
      case EQUAL -> a == b ? 1 : 0;
      case UNEQUAL -> a != b ? 1 : 0;
      case LESS -> a < b ? 1 : 0;
      case AT_MOST -> a <= b ? 1 : 0;
      case GREATER -> a > b ? 1 : 0;
      case AT_LEAST -> a >= b ? 1 : 0;
      case PLUS -> a + b;
      case MINUS -> a - b;
      case TIMES -> a * b;
      case OVER -> a / b;
    };
  }

  private @Nullable FormulaValue compare(FormulaValue left, FormulaValue right) {
    int order;
    if (left instanceof Text a && right instanceof Text b) {
      order = Arrays.compare(a.value().codePoints().toArray(), b.value().codePoints().toArray());
    } else if (left instanceof TimeValue a && right instanceof TimeValue b) {
      order = Long.compare(a.ticks(), b.ticks());
    } else if (left instanceof TimeInterval a && right instanceof TimeInterval b) {
      order = Long.compare(a.ticks(), b.ticks());
    } else {
      return null;
    }
    return new Num(apply(order, 0));
  }

  private @Nullable FormulaValue elementwise(double[] left, FormulaValue right) {
    double[] result = new double[left.length];
    if (right instanceof Num number) {
      Arrays.setAll(result, i -> apply(left[i], number.value()));
    } else if (right instanceof Vec vector) {
      if (vector.elements.length != left.length) {
        throw FormulaError.value(
            "the vectors differ in length: " + left.length + " and " + vector.elements.length);
      }
      Arrays.setAll(result, i -> apply(left[i], vector.elements[i]));
    } else {
      return null;
    }
    return new Vec(result);
  }

  private @Nullable FormulaValue onTimes(FormulaValue left, FormulaValue right) {
    if (left instanceof TimeInterval a
        && right instanceof Num b
        && (this == TIMES || this == OVER)) {
      return new TimeInterval(Ticks.nearest(apply((double) a.ticks(), b.value())));
    }
    if (this == TIMES && left instanceof Num && right instanceof TimeInterval) {
      return onTimes(/* left= */ right, /* right= */ left);
    }
    if (left instanceof TimeInterval a
        && right instanceof TimeInterval b
        && (this == PLUS || this == MINUS)) {
      return new TimeInterval(exactly(a.ticks(), b.ticks()));
    }
    if (this == PLUS && left instanceof TimeValue a && right instanceof TimeInterval b) {
      return new TimeValue(exactly(a.ticks(), b.ticks()));
    }
    if (this == PLUS && left instanceof TimeInterval a && right instanceof TimeValue b) {
      return new TimeValue(exactly(a.ticks(), b.ticks()));
    }
    if (this == MINUS && left instanceof TimeValue a && right instanceof TimeValue b) {
      return new TimeInterval(exactly(a.ticks(), b.ticks()));
    }
    return null;
  }

  /** The sum or the difference of two numbers of ticks. */
  long exactly(long a, long b) {
    try {
      return this == PLUS ? Math.addExact(a, b) : Math.subtractExact(a, b);
    } catch (ArithmeticException e) {
      throw FormulaError.value("the time is out of range");
    }
  }

  private String hint(FormulaValue left, FormulaValue right) {
    if (this == MINUS && left instanceof TimeValue && right instanceof TimeInterval) {
      return "; add a negative interval, as in time() + -1 * TimeInterval_Hour";
    }
    return left instanceof Vec || right instanceof Vec
        ? "; reduce the vector with avg(), max() or val(v, 0)"
        : "";
  }

  static FormulaValue negate(FormulaValue operand) {
    return operand instanceof TimeInterval
        ? MINUS.apply(new TimeInterval(0), operand)
        : new Num(-operand.number("'-'"));
  }
}
