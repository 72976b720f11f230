package io.github.xpusim.internal.core.supply;

import io.github.xpusim.internal.core.text.NoteBook;
import io.github.xpusim.spi.Notes;
import java.util.function.Consumer;

/** Takes what a supply has to tell of one run. */
public record Journal(Consumer<Evaluation> evaluations, Notes notes) {
  /**
   * One decision of an autoscaler.
   *
   * @param error empty unless it failed
   * @param nodes the pool's machines then, and {@code waiting} its waiting tasks
   */
  public record Evaluation(
      long timeMs,
      String pool,
      int targetDedicated,
      int targetLowPriority,
      String error,
      int nodes,
      long waiting) {}

  /** For a run whose files are not wanted. */
  public static Journal unread() {
    return new Journal(evaluation -> {}, new NoteBook());
  }
}
