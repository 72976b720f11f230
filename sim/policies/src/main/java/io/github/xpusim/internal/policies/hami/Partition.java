package io.github.xpusim.internal.policies.hami;

import io.github.xpusim.internal.policies.sharing.Neutral;
import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.DeviceRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fixed part of a card: an Ascend template or a MIG profile.
 *
 * @param memory in MiB
 * @param compute in the card's own units: AI cores, or MIG compute slices
 * @param cores what the table says that a MIG profile is charged; 0 where it does not say
 */
public record Partition(String name, int memory, int compute, int cores) {

  public Partition(String name, int memory, int compute) {
    this(name, memory, compute, 0);
  }

  /** The one of least memory that covers both amounts of the request; null if none does. */
  static @Nullable Partition smallestFor(
      DeviceRequest request, DeviceModel model, List<Partition> choices, int wholeCompute) {
    int memory = Neutral.mib(request, model);
    Partition smallest = null;
    for (Partition choice : choices) {
      if (choice.memory >= memory
          && Neutral.covers(choice.compute, wholeCompute, request)
          && (smallest == null || choice.memory < smallest.memory)) {
        smallest = choice;
      }
    }
    return smallest;
  }
}
