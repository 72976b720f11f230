package io.github.xpusim.internal.core.physical;

import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Speeds;
import io.github.xpusim.spi.Share;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one job holds of one physical node. */
public final class Occupancy extends Tab {
  /** The job, as the engine knows it. */
  @FunctionalInterface
  public interface Occupant {
    /** Its {@link #speedFactor} may have changed. */
    void speedChanged();
  }

  private static final CardTenant[] NO_TENANTS = {};

  // Its neighbours among the jobs of its node.
  @Nullable Occupancy previous;
  @Nullable Occupancy next;

  private final Job job;
  private final PhysicalNode node;
  private final Occupant occupant;
  private final List<Share> shares;

  /** What stands for its tenants, for as long as it has not entered its cards. */
  private @Nullable FullCards lent;

  private CardTenant[] tenants = NO_TENANTS;
  private double speed = Double.NaN;

  /** Moves the job onto the node. */
  public Occupancy(Job job, PhysicalNode node, List<Share> shares, Occupant occupant) {
    this(job, node, shares, null, occupant);
  }

  /** The same onto cards that {@link FullCards#describes describe} it. */
  public Occupancy(Job job, PhysicalNode node, FullCards cards, Occupant occupant) {
    this(job, node, cards.shares, cards, occupant);
  }

  private Occupancy(
      Job job,
      PhysicalNode node,
      List<Share> shares,
      @Nullable FullCards cards,
      Occupant occupant) {
    this.job = job;
    this.node = node;
    this.occupant = occupant;
    this.shares = shares;
    node.enter(this);
    if (cards != null && node.lend(cards)) {
      lent = cards;
    } else {
      enterCards();
    }
  }

  public Occupant occupant() {
    return occupant;
  }

  /** The position of its node. */
  public int position() {
    return node.position();
  }

  public List<Share> shares() {
    return shares;
  }

  void enterIfLent(int card) {
    if (lent != null && (lent.cards >>> card & 1) != 0) {
      enterIfLent();
    }
  }

  private void enterIfLent() {
    if (lent != null) {
      node.takeBack(lent);
      lent = null;
      enterCards();
    }
  }

  private void enterCards() {
    if (node.tracksCards()) {
      tenants = tenantsOf(shares);
      for (CardTenant tenant : tenants) {
        node.add(tenant);
      }
    }
  }

  /** One for each card; a pod's containers may share one. */
  private CardTenant[] tenantsOf(List<Share> shares) {
    List<DeviceRequest> parts = node.partsOf(job.request());
    CardTenant[] made = new CardTenant[shares.size()];
    int count = 0;
    for (int i = 0; i < made.length; i++) {
      Share share = shares.get(i);
      int at = 0;
      while (at < count && made[at].device != share.device()) {
        at++;
      }
      if (at == count) {
        made[count++] = new CardTenant(this, share.device());
      }
      made[at].add(share, parts.get(share.part()), job.usage(), node.card(share.device()).model());
    }
    return count == made.length ? made : Arrays.copyOf(made, count);
  }

  /** From now on the job demands no compute of its cards. */
  public void idle() {
    if (!node.tracksCards()) {
      return;
    }
    enterIfLent();
    for (CardTenant tenant : tenants) {
      node.remove(tenant);
      tenant.demand = 0;
      node.add(tenant);
    }
    speedChanged();
  }

  public void release() {
    node.leave(this);
    if (lent != null) {
      node.takeBack(lent);
    }
    for (CardTenant tenant : tenants) {
      node.remove(tenant);
    }
  }

  /** Delivered over demanded compute, on the card or the crowded CPUs that serve it worst. */
  public double speedFactor() {
    double speedFactor = job.request().cpuMilli() > 0 ? node.cpuSpeedFactor() : 1;
    for (CardTenant tenant : tenants) {
      speedFactor = Math.min(speedFactor, tenant.speedFactor());
    }
    return lent == null ? speedFactor : Math.min(speedFactor, lent.speedFactor);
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
    Speeds pool = node.speeds();
    if (shares.isEmpty()) {
      // A pool's speed describes its cards, if it has any.
      double given =
          job.speeds().otherwise() > 0 || node.cards() > 0
              ? job.speeds().otherwise()
              : pool.otherwise();
      return given > 0 ? given : 1;
    }
    if (lent != null) {
      return job.speeds().on(lent.model, pool.on(lent.model, 1));
    }
    double slowest = Double.MAX_VALUE;
    for (int i = 0; i < shares.size(); i++) {
      DeviceModel model = node.card(shares.get(i).device()).model();
      slowest = Math.min(slowest, job.speeds().on(model, pool.on(model, 1)));
    }
    return slowest;
  }

  /** What it has booked of its cards, in shares. */
  public double claim() {
    return lent != null ? lent.held : Arrays.stream(tenants).mapToDouble(CardTenant::claim).sum();
  }

  /** Runs up its {@link Tab} at what it holds and uses now. */
  public void updateTab(long clockMs, double unitCost) {
    double heldNow = held();
    boolean hasCards = lent != null || tenants.length > 0;
    double weightNow = hasCards ? heldNow : (double) node.hostClaim(job.request());
    setRates(heldNow, used(), weightNow, clockMs, unitCost);
  }

  double held() {
    double sum = lent == null ? 0 : lent.held;
    for (CardTenant tenant : tenants) {
      sum += tenant.held;
    }
    return sum;
  }

  double used() {
    double sum = lent == null ? 0 : lent.used;
    for (CardTenant tenant : tenants) {
      sum += tenant.used;
    }
    return sum;
  }

  /** The highest memory demand over physical memory among its cards. */
  public double memoryPressure() {
    double pressure = lent == null ? 0 : lent.memoryPressure;
    for (CardTenant tenant : tenants) {
      pressure = Math.max(pressure, node.card(tenant.device).memoryPressure());
    }
    return pressure;
  }

  /** Whether its stated usage, with that of its neighbours, is more than one of its cards has. */
  public boolean surelyExhaustsMemory() {
    enterIfLent();
    return Arrays.stream(tenants)
        .anyMatch(tenant -> tenant.statedBytes > 0 && node.card(tenant.device).isSurelyExhausted());
  }

  Job job() {
    return job;
  }

  void speedChanged() {
    occupant.speedChanged();
  }
}
