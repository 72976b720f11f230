package io.github.xpusim.internal.core.physical;

import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.Shares;
import java.util.ArrayList;
import java.util.List;

/** One card's tenants, and how its compute is divided among them. Figures are in {@link Shares}. */
public final class PhysicalCard {
  private final DeviceModel model;
  private final List<Tenant> tenants = new ArrayList<>(2);
  private long heldBytes;
  private long demandBytes;
  private long heldMemory;
  private long heldCompute;
  private long roundingWaste;
  private long delivered;
  private long serviceDemand;
  private long serviceDenied;

  /** What the tenants' limits allow them beside others: of known demand, and of guessed. */
  private long allowedShared;

  private long guessedShared;

  PhysicalCard(DeviceModel model) {
    this.model = model;
  }

  public DeviceModel model() {
    return model;
  }

  public long heldMemory() {
    return heldMemory;
  }

  public long heldCompute() {
    return heldCompute;
  }

  /** The larger of held memory and held compute; above a whole card is overcommit. */
  public long allocation() {
    return Math.max(heldMemory, heldCompute);
  }

  public long freeShare() {
    return Math.max(0, Shares.WHOLE - allocation());
  }

  public long freeBytes() {
    return Math.max(0, model.memoryBytes() - heldBytes);
  }

  public long freeCompute() {
    return Math.max(0, Shares.WHOLE - heldCompute);
  }

  public long roundingWaste() {
    return roundingWaste;
  }

  public long delivered() {
    return delivered;
  }

  public long serviceDemand() {
    return serviceDemand;
  }

  public long serviceDenied() {
    return serviceDenied;
  }

  /** Memory demand over physical memory. */
  double memoryPressure() {
    return (double) demandBytes / model.memoryBytes();
  }

  void add(Tenant tenant) {
    tenants.add(tenant);
    count(tenant, 1);
  }

  void remove(Tenant tenant) {
    tenants.remove(tenant);
    count(tenant, -1);
  }

  private void count(Tenant tenant, long sign) {
    heldBytes += sign * tenant.heldBytes;
    demandBytes += sign * tenant.demandBytes;
    heldCompute += sign * tenant.heldCompute;
    roundingWaste += sign * tenant.roundingWaste;
    heldMemory = Shares.of(heldBytes, model.memoryBytes());
    serviceDemand += tenant.service ? sign * tenant.demand : 0;
    boolean wasAmple = allowedShared <= Shares.WHOLE;
    allowedShared += tenant.guessed ? 0 : sign * tenant.allowed(false);
    guessedShared += tenant.guessed ? sign * tenant.allowed(false) : 0;
    int others = tenants.size() - (sign > 0 ? 1 : 0);
    if (others != 1 && tenants.size() > 1 && wasAmple && allowedShared <= Shares.WHOLE) {
      // The others had all that they may use beside one another, and still have.
      tenant.delivered = tenant.guessed ? tenant.demand : tenant.allowed(false);
      serviceDenied += tenant.service ? sign * Math.round(tenant.demand - tenant.delivered) : 0;
      delivered = Math.min(Shares.WHOLE, allowedShared + guessedShared);
    } else {
      divideCompute();
    }
  }

  /** Guaranteed shares are honoured first; what is left goes in proportion to the unmet demand. */
  private void divideCompute() {
    boolean alone = tenants.size() == 1;
    long allowed = 0;
    long assured = 0;
    long guessed = 0;
    for (int i = 0; i < tenants.size(); i++) {
      Tenant tenant = tenants.get(i);
      if (tenant.guessed) {
        guessed += tenant.allowed(alone);
      } else {
        allowed += tenant.allowed(alone);
        assured += Math.min(tenant.allowed(alone), tenant.guaranteed);
      }
    }
    delivered = Math.min(Shares.WHOLE, allowed + guessed);
    double ofAssured = assured <= Shares.WHOLE ? 1 : (double) Shares.WHOLE / assured;
    double ofRest = 0;
    if (assured < Shares.WHOLE) {
      ofRest =
          allowed <= Shares.WHOLE ? 1 : (double) (Shares.WHOLE - assured) / (allowed - assured);
    }

    double denied = 0;
    for (int i = 0; i < tenants.size(); i++) {
      Tenant tenant = tenants.get(i);
      int first = Math.min(tenant.allowed(alone), tenant.guaranteed);
      double share =
          tenant.guessed
              ? tenant.demand
              : first * ofAssured + (tenant.allowed(alone) - first) * ofRest;
      if (share != tenant.delivered) {
        tenant.delivered = share;
        tenant.owner.paceChanged();
      }
      denied += tenant.service ? tenant.demand - share : 0;
    }
    serviceDenied = Math.round(denied);
  }
}
