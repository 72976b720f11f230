package io.github.xpusim.internal.formats.results;

import java.util.regex.Pattern;

/** Keeps users' text from becoming a formula when a spreadsheet opens a CSV file. */
public final class TextCells {
  private static final String TRIGGERS = "=+-@\t\r'";
  private static final Pattern NUMBER = Pattern.compile("-\\d+(\\.\\d+)?");

  private TextCells() {}

  /** The text, behind an apostrophe if a spreadsheet would evaluate it or if it starts with one. */
  public static String guard(String text) {
    boolean risky = !text.isEmpty() && TRIGGERS.indexOf(text.charAt(0)) >= 0;
    return risky && !NUMBER.matcher(text).matches() ? "'" + text : text;
  }

  /** Undoes {@link #guard}. */
  public static String restore(String cell) {
    return cell.startsWith("'") ? cell.substring(1) : cell;
  }
}
