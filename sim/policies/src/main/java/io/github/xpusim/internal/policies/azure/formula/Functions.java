package io.github.xpusim.internal.policies.azure.formula;

import io.github.xpusim.internal.policies.azure.formula.FormulaValue.Num;
import io.github.xpusim.internal.policies.azure.formula.FormulaValue.Vec;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** The built-in functions that depend only on their arguments (autoscale-formula.md, section 4). */
final class Functions {
  /** Those, and the three that {@link Interpreter} answers itself. */
  static final List<String> NAMES =
      List.of(
          "avg ceil floor len lg ln log max min norm percentile rand range round std stop sum time val vec"
              .split(" ", -1));

  private Functions() {}

  static FormulaValue call(String name, List<FormulaValue> arguments) {
    return switch (name) {
      case "vec" -> new Vec(joined(name, arguments));
      case "len" -> new Num(joined(name, arguments).length);
      case "sum" -> new Num(sum(joined(name, arguments), x -> x));
      case "norm" -> new Num(Math.sqrt(sum(joined(name, arguments), x -> x * x)));
      case "avg" -> new Num(mean(filled(name, arguments)));
      case "std" -> new Num(deviation(filled(name, arguments)));
      case "min" -> new Num(extreme(filled(name, arguments), Math::min));
      case "max" -> new Num(extreme(filled(name, arguments), Math::max));
      case "range" -> new Num(range(filled(name, arguments)));
      case "percentile" -> new Num(percentile(arguments));
      case "val" -> new Num(element(arguments));
      case "lg" -> each(name, arguments, Functions::log2);
      case "ln" -> each(name, arguments, StrictMath::log);
      case "log" -> each(name, arguments, StrictMath::log10);
      case "ceil" -> each(name, arguments, Math::ceil);
      case "floor" -> each(name, arguments, Math::floor);
      case "round" -> each(name, arguments, Functions::halfAwayFromZero);
      default -> throw FormulaError.unknown("function", name, NAMES);
    };
  }

  static void requireNone(String name, List<FormulaValue> arguments) {
    if (!arguments.isEmpty()) {
      throw FormulaError.type(name + "() takes no arguments");
    }
  }

  static double percentage(String user, FormulaValue value) {
    double percent = value.number(user);
    if (!(percent >= 0 && percent <= 100)) {
      throw FormulaError.value(user + " needs a percentage from 0 to 100, not " + value);
    }
    return percent;
  }

  /** A doubleVecList as one vector, which the caller must not change. */
  private static double[] joined(String name, List<FormulaValue> arguments) {
    if (arguments.size() == 1 && arguments.get(0) instanceof Vec only) {
      return only.elements;
    }
    int length = 0;
    for (FormulaValue argument : arguments) {
      length += argument instanceof Vec vector ? vector.elements.length : 1;
    }
    double[] joined = new double[length];
    int at = 0;
    for (FormulaValue argument : arguments) {
      if (argument instanceof Vec vector) {
        System.arraycopy(vector.elements, 0, joined, at, vector.elements.length);
        at += vector.elements.length;
      } else if (argument instanceof Num number) {
        joined[at++] = number.value();
      } else {
        throw FormulaError.type(name + "() takes doubles and vectors, not a " + argument.type());
      }
    }
    return joined;
  }

  private static double[] filled(String name, List<FormulaValue> arguments) {
    double[] values = joined(name, arguments);
    if (values.length == 0) {
      throw FormulaError.value(name + "() has no values to work on");
    }
    return values;
  }

  /** Left to right and without compensation, since a last digit can decide a truncated target. */
  private static double sum(double[] values, DoubleUnaryOperator term) {
    double sum = 0;
    for (double value : values) {
      sum += term.applyAsDouble(value);
    }
    return sum;
  }

  private static double mean(double[] values) {
    return sum(values, x -> x) / values.length;
  }

  private static double deviation(double[] values) {
    double mean = mean(values);
    return values.length == 1
        ? 0
        : Math.sqrt(sum(values, x -> (x - mean) * (x - mean)) / (values.length - 1));
  }

  private static double extreme(double[] values, DoubleBinaryOperator choice) {
    double extreme = values[0];
    for (double value : values) {
      extreme = choice.applyAsDouble(extreme, value);
    }
    return extreme;
  }

  private static double range(double[] values) {
    return extreme(values, Math::max) - extreme(values, Math::min);
  }

  private static double percentile(List<FormulaValue> arguments) {
    requireVectorAndDouble("percentile", arguments);
    double[] sorted = filled("percentile", arguments.subList(0, 1)).clone();
    Arrays.sort(sorted);
    double rank = Math.ceil(percentage("percentile()", arguments.get(1)) * sorted.length / 100);
    return sorted[Math.max(1, (int) rank) - 1];
  }

  private static double element(List<FormulaValue> arguments) {
    requireVectorAndDouble("val", arguments);
    double[] elements = ((Vec) arguments.get(0)).elements;
    double index = arguments.get(1).number("val()");
    if (!(index >= 0 && index < elements.length)) {
      throw FormulaError.value(
          "a vector of %s has no element %s; they count from 0"
              .formatted(elements.length, arguments.get(1)));
    }
    return elements[(int) index];
  }

  private static void requireVectorAndDouble(String name, List<FormulaValue> arguments) {
    if (arguments.size() != 2
        || !(arguments.get(0) instanceof Vec)
        || !(arguments.get(1) instanceof Num)) {
      throw FormulaError.type(name + "() takes a doubleVec and a double");
    }
  }

  private static FormulaValue each(
      String name, List<FormulaValue> arguments, DoubleUnaryOperator function) {
    if (arguments.isEmpty()) {
      throw FormulaError.type(name + "() needs an argument");
    }
    return arguments.size() == 1 && arguments.get(0) instanceof Num number
        ? new Num(function.applyAsDouble(number.value()))
        : new Vec(Arrays.stream(joined(name, arguments)).map(function).toArray());
  }

  /** Exact at powers of two, which a quotient of logarithms is not. */
  private static double log2(double x) {
    int exponent = Math.getExponent(x);
    return exponent + StrictMath.log(Math.scalb(x, -exponent)) / StrictMath.log(2);
  }

  private static double halfAwayFromZero(double x) {
    double whole = Math.floor(Math.abs(x));
    return Math.copySign(Math.abs(x) - whole >= 0.5 ? whole + 1 : whole, x);
  }
}
