package io.github.xpusim.spi;

/**
 * A place in the user's input.
 *
 * @param file a path as the user would type it, or the command-line argument
 * @param line from 1; 0 if there is no line to give
 */
public record Location(String file, long line) {
  @Override
  public String toString() {
    return line > 0 ? file + ":" + line : file;
  }
}
