package io.github.xpusim.internal.core.text;

import io.github.xpusim.spi.InputException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Kubernetes quantities, and the ways in which people write CPU, memory and shares. */
public final class Quantities {
  public static final long MIB = 1L << 20;
  public static final long GIB = 1L << 30;

  private static final String NUMBER = "([+-]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d{1,2})?)";
  private static final Pattern KUBERNETES = Pattern.compile(NUMBER + "([KMGTPE]i|[numkMGTPE])?");
  private static final Pattern MEMORY = Pattern.compile(NUMBER + "\\s*([A-Za-z]*)");
  private static final Pattern BINARY_UNIT = Pattern.compile("(?i)([KMGTPE])(?:i|iB|B)");
  private static final Pattern PLAIN = Pattern.compile(NUMBER);
  private static final String PREFIXES = "KMGTPE";

  /** Below this, thousandths of a GiB can be turned into bytes without overflow. */
  private static final long USUAL_THOUSANDTHS = 1L << 32;

  private static final int DIGITS_IN_A_LONG = 18;

  private Quantities() {}

  /**
   * The number in the first {@code end} characters, times {@code 10^places} and rounded down; -1
   * unless it is only digits and a point. It allocates nothing, which a million rows need.
   */
  public static long plain(String text, int end, int places) {
    long value = 0;
    int digits = 0;
    int missing = places;
    boolean pointed = false;
    for (int i = 0; i < end; i++) {
      char c = text.charAt(i);
      if (c == '.' && !pointed) {
        pointed = true;
      } else if (c < '0' || c > '9') {
        return -1;
      } else if (!pointed) {
        value = value * 10 + (c - '0');
        digits++;
      } else if (missing > 0) {
        value = value * 10 + (c - '0');
        missing--;
      }
    }
    for (; missing > 0; missing--) {
      value *= 10;
    }
    return digits == 0 || digits + places > DIGITS_IN_A_LONG ? -1 : value;
  }

  /** As {@link #plain} with three places, but -1 if there are more. */
  static long exactThousandths(String text, int end) {
    int point = text.indexOf('.');
    return point < 0 || end - point <= 4 ? plain(text, end, 3) : -1;
  }

  private static long usualCpuMilli(String text) {
    return text.endsWith("m") && text.indexOf('.') < 0
        ? plain(text, text.length() - 1, 0)
        : exactThousandths(text, text.length());
  }

  private static long usualBytes(String text) {
    if (text.endsWith("B")) {
      return text.length() <= 16 && text.indexOf('.') < 0 ? plain(text, text.length() - 1, 0) : -1;
    }
    long unit = text.endsWith("Gi") ? GIB : text.endsWith("Mi") ? MIB : 0;
    long thousandths = unit == 0 ? -1 : exactThousandths(text, text.length() - 2);
    return thousandths < 0 || thousandths >= USUAL_THOUSANDTHS
        ? -1
        : (thousandths * unit + 999) / 1000;
  }

  /** The value of a Kubernetes quantity such as {@code 500m}, {@code 3k} or {@code 16Gi}. */
  public static BigDecimal kubernetes(String text) {
    Matcher matcher = KUBERNETES.matcher(text.strip());
    if (!matcher.matches()) {
      throw new InputException(
          "'" + text + "' is not a Kubernetes quantity; write it like 2, 500m or 16Gi");
    }
    BigDecimal number = new BigDecimal(matcher.group(1));
    String suffix = matcher.group(2);
    if (suffix == null) {
      return number;
    }
    if (suffix.endsWith("i")) {
      return number.multiply(binary(suffix));
    }
    return number.scaleByPowerOfTen(3 * ("num kMGTPE".indexOf(suffix) - 3));
  }

  /** Thousandths of a core, from {@code 4}, {@code 0.5} or {@code 500m}. */
  public static long cpuMilli(String text) {
    long quick = usualCpuMilli(text);
    if (quick >= 0 && quick < USUAL_THOUSANDTHS) {
      return quick;
    }
    if (!KUBERNETES.matcher(text.strip()).matches() || text.strip().matches(".*[ikMGTPE]")) {
      throw new InputException(
          "'" + text + "' is not an amount of CPU; write cores, like 4, 0.5 or 500m");
    }
    return wholeUp(kubernetes(text).movePointRight(3), text);
  }

  /**
   * Bytes, from {@code 16Gi}, {@code 16 GiB} or Kubernetes' decimal {@code 16G}. {@code 16GB} is
   * read as GiB, as card makers mean it. Only 0 needs no unit.
   */
  public static long bytes(String text) {
    long quick = usualBytes(text);
    if (quick >= 0) {
      return quick;
    }
    Matcher matcher = MEMORY.matcher(text.strip());
    if (matcher.matches()) {
      BigDecimal number = new BigDecimal(matcher.group(1));
      String unit = matcher.group(2);
      if (BINARY_UNIT.matcher(unit).matches()) {
        return wholeUp(number.multiply(binary(unit)), text);
      }
      if (unit.matches("[kMGTPE]")) {
        return wholeUp(kubernetes(matcher.group(1) + unit), text);
      }
      if (unit.equals("B") || (unit.isEmpty() && number.signum() == 0)) {
        return wholeUp(number, text);
      }
      if (unit.isEmpty()) {
        String bare = text.strip();
        throw new InputException(
            "'" + bare + "' needs a unit; write " + bare + "Mi or " + bare + "Gi");
      }
    }
    throw new InputException(
        "'" + text + "' is not an amount of memory; write it like 16Gi or 512Mi");
  }

  /** A plain decimal number that is not negative. */
  public static BigDecimal decimal(String text) {
    if (!PLAIN.matcher(text.strip()).matches()) {
      throw new InputException("'" + text + "' is not a number; write it like 2 or 0.25");
    }
    return notNegative(new BigDecimal(text.strip()), text);
  }

  /** A ratio, from {@code 30%} or {@code 0.3}. */
  public static double ratio(String text) {
    String bare = text.strip();
    return bare.endsWith("%")
        ? decimal(bare.substring(0, bare.length() - 1)).movePointLeft(2).doubleValue()
        : decimal(bare).doubleValue();
  }

  /** The value rounded up to a whole number, which must be in a sane range. */
  public static long wholeUp(BigDecimal value, String text) {
    BigDecimal whole = notNegative(value, text).setScale(0, RoundingMode.CEILING);
    if (whole.toBigInteger().bitLength() > 53) {
      throw new InputException("'" + text + "' is too large; check its unit");
    }
    return whole.longValue();
  }

  /** A part of a card, in millionths, such as "12.5%". */
  public static String describeShare(long share) {
    return scaled(share, 4) + "%";
  }

  /** Memory as a person would say it: {@code 16 GiB}, {@code 23308 MiB}. */
  public static String describeBytes(long bytes) {
    return bytes % GIB == 0 ? bytes / GIB + " GiB" : (bytes + MIB - 1) / MIB + " MiB";
  }

  /** {@code value / 10^places} in plain digits, without trailing zeros. */
  public static String scaled(long value, int places) {
    long digits = value;
    int decimals = places;
    for (; decimals > 0 && digits % 10 == 0; decimals--) {
      digits /= 10;
    }
    return decimals == 0
        ? Long.toString(digits)
        : BigDecimal.valueOf(digits, decimals).toPlainString();
  }

  /** Puts the digits of a count below 10^18 at this index, and gives the index after them. */
  public static int putDigits(long count, byte[] into, int from) {
    int end = from + 1;
    for (long power = 10; power <= count; power *= 10) {
      end++;
    }
    long rest = count;
    int at = end;
    for (; rest >= 10; rest /= 100) {
      int pair = (int) (rest % 100);
      into[--at] = (byte) ('0' + pair % 10);
      into[--at] = (byte) ('0' + pair / 10);
    }
    if (at > from) {
      into[from] = (byte) ('0' + rest);
    }
    return end;
  }

  private static BigDecimal notNegative(BigDecimal value, String text) {
    if (value.signum() < 0) {
      throw new InputException("'" + text + "' is negative; write 0 or more");
    }
    return value;
  }

  private static BigDecimal binary(String unit) {
    return BigDecimal.valueOf(
        1L << (10 * (1 + PREFIXES.indexOf(Character.toUpperCase(unit.charAt(0))))));
  }
}
