package io.github.xpusim.model;

/** An amount of one card's memory: so many bytes, or a share of whichever card it is. */
public sealed interface DeviceMemory {
  DeviceMemory ALL = new Fraction(Shares.WHOLE);

  /** The amount on a physical card of this model, rounded down to a byte. */
  long bytesOn(DeviceModel model);

  /** An absolute amount. */
  record Bytes(long bytes) implements DeviceMemory {
    @Override
    public long bytesOn(DeviceModel model) {
      return bytes;
    }
  }

  /** A part of the physical card, in {@link Shares}. */
  record Fraction(int share) implements DeviceMemory {
    @Override
    public long bytesOn(DeviceModel model) {
      return model.memoryBytes() * share / Shares.WHOLE;
    }
  }
}
