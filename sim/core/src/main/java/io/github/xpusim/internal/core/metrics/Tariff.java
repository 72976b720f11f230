package io.github.xpusim.internal.core.metrics;

/**
 * What a node costs and draws while it stays in one state.
 *
 * @param purchasePrice counted once, if the node ever has such a tariff
 */
public record Tariff(
    double perHour, double idleWatts, double busyWatts, double perKwh, double purchasePrice) {

  /** Of a node that is not there. */
  public static final Tariff NONE = new Tariff(0, 0, 0, 0, 0);
}
