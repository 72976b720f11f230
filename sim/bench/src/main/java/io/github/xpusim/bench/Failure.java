package io.github.xpusim.bench;

/** A process failed or did not do its work, so its time means nothing. */
final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  Failure(String message) {
    super(message);
  }

  static void unlessEqual(String what, Object expected, Object found) {
    if (!expected.equals(found)) {
      throw new Failure(what + ": expected " + expected + ", found " + found);
    }
  }
}
