package io.github.xpusim.spi;

/**
 * The least that a claim needs of a node, in the units of {@link Offer}.
 *
 * @param wholeCards how many cards must be offered whole
 * @param memory and {@code cores} must both be offered by one card; a negative memory needs no card
 */
public record Need(int wholeCards, int memory, int cores) {
  public static final Need NOTHING = new Need(0, -1, 0);
}
