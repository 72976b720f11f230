package io.github.xpusim.spi;

/** An allocator's answer: a value, or a refusal with its reason. */
public sealed interface Outcome<T> {

  /** Grants it. */
  static <T> Outcome<T> of(T value) {
    return new Granted<>(value);
  }

  /** The request is invalid, whatever the node. */
  static <T> Outcome<T> rejected(String reason) {
    return new Refused<>(Refusal.REJECTED, reason);
  }

  /** No more bookings on this node would change the answer: {@link Refusal#NO_ROOM}. */
  static <T> Outcome<T> refused(String reason) {
    return new Refused<>(Refusal.NO_ROOM, reason);
  }

  /** The node refuses now, but might not if it held other bookings as well. */
  static <T> Outcome<T> refusedForNow(String reason) {
    return new Refused<>(Refusal.DEPENDS_ON_USE, reason);
  }

  /** How far a refusal reaches. */
  enum Refusal {
    /** No node can take the request. */
    REJECTED,
    /** From an empty node, this proves that the node can never take the request. */
    NO_ROOM,
    /** The node may take the request once it holds other bookings. */
    DEPENDS_ON_USE
  }

  /** Yes. */
  record Granted<T>(T value) implements Outcome<T> {}

  /**
   * No.
   *
   * @param reason a clause in an admin's words, such as "the node has fewer cards than it asks for"
   */
  record Refused<T>(Refusal kind, String reason) implements Outcome<T> {}
}
