package io.github.xpusim.spi;

/** Card memory and cores, summed over bookings, in an allocator's own units. */
public record Totals(long memory, long cores) {
  public static final Totals ZERO = new Totals(0, 0);

  public Totals plus(Totals other) {
    return new Totals(memory + other.memory, cores + other.cores);
  }

  public Totals minus(Totals other) {
    return new Totals(memory - other.memory, cores - other.cores);
  }
}
