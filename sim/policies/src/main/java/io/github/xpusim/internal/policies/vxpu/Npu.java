package io.github.xpusim.internal.policies.vxpu;

import io.github.xpusim.model.Device;
import io.github.xpusim.model.DeviceModel;
import org.jspecify.annotations.Nullable;

/**
 * A card as the vNPU device plugin registers it.
 *
 * @param memory in MiB
 * @param split the most soft shares at once
 * @param table its chip's templates if it is in hard mode; null in soft mode
 */
record Npu(
    int index, Device device, String type, int memory, int split, @Nullable ChipTable table) {
  static final String TYPE_PREFIX = "NPU-ASCEND-";

  /** The chip of a card, whichever system's name its type is. */
  static String chipOf(DeviceModel model) {
    if (!model.chip().isEmpty()) {
      return model.chip();
    }
    return switch (model.type()) {
      case "Ascend910B" -> "910B3";
      case "Ascend310P" -> "310P3";
      default -> model.type().replaceFirst("^(NPU-ASCEND-|Ascend)", "");
    };
  }

  boolean isHard() {
    return table != null;
  }
}
