package io.github.xpusim.internal.core.physical;

import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Speeds;
import io.github.xpusim.spi.Share;
import java.util.ArrayList;
import java.util.List;

/** What one job holds of one physical node. */
public final class Occupancy {
  private final Job job;
  private final PhysicalNode node;
  private final Runnable onPaceChange;
  private final List<Tenant> tenants;
  private double speed = Double.NaN;

  /**
   * Moves the job onto the node.
   *
   * @param onPaceChange called whenever {@link #pace} may have changed, from now on
   */
  public Occupancy(Job job, PhysicalNode node, List<Share> shares, Runnable onPaceChange) {
    this.job = job;
    this.node = node;
    this.onPaceChange = onPaceChange;
    this.tenants = new ArrayList<>(shares.size());
    for (Share share : shares) {
      tenantOn(share.device())
          .add(
              share,
              job.request().devices().get(share.part()),
              job.usage(),
              node.card(share.device()).model());
    }
    node.enter(this);
    for (Tenant tenant : tenants) {
      node.card(tenant.device).add(tenant);
    }
  }

  private Tenant tenantOn(int device) {
    for (Tenant tenant : tenants) {
      if (tenant.device == device) {
        return tenant;
      }
    }
    Tenant tenant = new Tenant(this, device);
    tenants.add(tenant);
    return tenant;
  }

  public void release() {
    node.leave(this);
    for (Tenant tenant : tenants) {
      node.card(tenant.device).remove(tenant);
    }
  }

  /** Delivered over demanded compute, on the card or the crowded CPUs that serve it worst. */
  public double pace() {
    double pace = job.request().cpuMilli() > 0 ? node.cpuPace() : 1;
    for (Tenant tenant : tenants) {
      pace = Math.min(pace, tenant.pace());
    }
    return pace;
  }

  /**
   * Its speed on the slowest of its cards: its own figure, failing that the pool's, failing that 1.
   */
  public double speed() {
    if (Double.isNaN(speed)) {
      speed = slowestSpeed();
    }
    return speed;
  }

  private double slowestSpeed() {
    Speeds pool = node.node().speeds();
    if (tenants.isEmpty()) {
      // A pool's speed describes its cards, if it has any.
      double given =
          job.speeds().otherwise() > 0 || node.cards() > 0
              ? job.speeds().otherwise()
              : pool.otherwise();
      return given > 0 ? given : 1;
    }
    double slowest = Double.MAX_VALUE;
    for (Tenant tenant : tenants) {
      DeviceModel model = node.card(tenant.device).model();
      slowest = Math.min(slowest, job.speeds().on(model, pool.on(model, 1)));
    }
    return slowest;
  }

  /** The highest memory demand over physical memory among its cards. */
  public double memoryPressure() {
    double pressure = 0;
    for (Tenant tenant : tenants) {
      pressure = Math.max(pressure, node.card(tenant.device).memoryPressure());
    }
    return pressure;
  }

  Job job() {
    return job;
  }

  void paceChanged() {
    onPaceChange.run();
  }
}
