package io.github.xpusim.spi;

/** Something is wrong with what the user gave. The message says where, what, and the likely fix. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean located;

  /** A problem whose place the caller will add, or which has none. */
  public InputException(String problem) {
    this(problem, false);
  }

  /**
   * A problem at this place. It reads as a clause after the place, and says what to write instead.
   */
  public InputException(Location where, String problem) {
    this(where + ": " + problem, true);
  }

  private InputException(String message, boolean located) {
    super(message, null, false, false);
    this.located = located;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  /** This problem at the given place, unless it already has one. */
  public InputException at(Location where) {
    return located ? this : new InputException(where, getMessage());
  }

  /** This problem in the named key or column at the given place, unless it already has one. */
  public InputException at(Location where, String name) {
    return located || name.isEmpty()
        ? at(where)
        : new InputException(where, name + ": " + getMessage());
  }
}
