package io.github.xpusim.internal.core.physical;

import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Usage;
import io.github.xpusim.spi.Share;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a job does to the cards that it fills by itself. That is the same for all equal jobs with
 * equal shares on alike nodes, so they share one of these, and enter no {@link PhysicalCard} unless
 * another job joins them there. Immutable.
 */
public final class FullCards {
  final List<Share> shares;

  /** A bit for each card. */
  final long cards;

  /** What the job adds to its node's totals. */
  final CardTotals totals = new CardTotals();

  final DeviceModel model;
  final double held;
  final double used;
  final double speedFactor;
  final double memoryPressure;
  private final boolean service;
  private final List<DeviceRequest> devices;
  private final Usage usage;

  /** Null if the job leaves room on a card, or its cards are of several models. */
  public static @Nullable FullCards of(Job job, Node node, List<Share> shares) {
    if (shares.isEmpty() || node.devices().size() > Long.SIZE) {
      return null;
    }
    PhysicalNode scratch = new PhysicalNode(node);
    Occupancy sample = new Occupancy(job, scratch, shares, () -> {});
    DeviceModel model = scratch.card(shares.get(0).device()).model();
    for (Share share : shares) {
      PhysicalCard card = scratch.card(share.device());
      if (card.freeBytes() + card.freeCompute() > 0 || !card.model().equals(model)) {
        return null;
      }
    }
    return new FullCards(sample, scratch, shares, model);
  }

  private FullCards(Occupancy sample, PhysicalNode node, List<Share> shares, DeviceModel model) {
    this.shares = shares;
    this.model = model;
    cards = shares.stream().mapToLong(share -> 1L << share.device()).reduce(0, (a, b) -> a | b);
    totals.count(node, 1);
    totals.count(new PhysicalNode(node.node()), -1);
    held = sample.held();
    used = sample.used();
    speedFactor = sample.speedFactor();
    memoryPressure = sample.memoryPressure();
    service = sample.job().service();
    devices = sample.job().request().devices();
    usage = sample.job().usage();
  }

  /** Whether this job, given the same shares, would do the same to its cards. */
  public boolean describes(Job job) {
    return service == job.service()
        && devices.equals(job.request().devices())
        && usage.equals(job.usage());
  }
}
