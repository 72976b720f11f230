package io.github.xpusim.internal.core.engine;

import io.github.xpusim.model.Request;
import java.util.HashMap;
import java.util.Map;

/**
 * Interns requests. A trace can have a new one in every row, so those that no job waits with are
 * forgotten.
 */
final class Shapes {
  private static final int KEPT_IDLE = 4096;

  private final Fleet fleet;
  private final Map<Request, Shape> known = new HashMap<>();
  private int purgeAt = KEPT_IDLE;

  Shapes(Fleet fleet) {
    this.fleet = fleet;
  }

  Shape of(Request request) {
    Shape shape = known.get(request);
    if (shape == null) {
      if (known.size() >= purgeAt) {
        known.values().removeIf(idle -> idle.line == null);
        purgeAt = 2 * known.size() + KEPT_IDLE;
      }
      shape = new Shape(request, fleet);
      known.put(request, shape);
    }
    return shape;
  }
}
