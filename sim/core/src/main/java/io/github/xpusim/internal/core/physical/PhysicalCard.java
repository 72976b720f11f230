package io.github.xpusim.internal.core.physical;

import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.Shares;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One card's tenants, and how its compute is divided among them. Figures are in {@link Shares}. */
public final class PhysicalCard {
  private final DeviceModel model;
  private final long memoryBytes;

  /** The tenants are a chain, in the order that they came. */
  private @Nullable CardTenant first;

  private @Nullable CardTenant last;
  private int tenants;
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

  /** How many tenants hold more memory than compute. */
  private int ledByMemory;

  /** How many hold more compute than memory. */
  private int ledByCompute;

  /** Whether the tenants' own figures add up to the card's, so that none has to be scaled. */
  private boolean addsUp = true;

  /** Whether tenants have been given other parts of it, and their tabs are yet to hear. */
  private boolean reapportioned;

  PhysicalCard(DeviceModel model) {
    this.model = model;
    this.memoryBytes = model.memoryBytes();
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
    return Math.max(0, memoryBytes - heldBytes);
  }

  public long freeCompute() {
    return Math.max(0, Shares.WHOLE - heldCompute);
  }

  boolean isUntouched() {
    return heldBytes == 0 && heldCompute == 0;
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
    return (double) demandBytes / memoryBytes;
  }

  /** Whether the memory that its tenants are known to use is more than it has. */
  boolean isSurelyExhausted() {
    long stated = 0;
    for (CardTenant tenant = first; tenant != null; tenant = tenant.next) {
      stated += tenant.statedBytes;
    }
    return stated > memoryBytes;
  }

  void add(CardTenant tenant) {
    if (last == null) {
      first = tenant;
    } else {
      last.next = tenant;
    }
    tenant.previous = last;
    tenant.next = null;
    last = tenant;
    tenants++;
    count(tenant, 1);
  }

  void remove(CardTenant tenant) {
    if (tenant.previous == null) {
      first = tenant.next;
    } else {
      tenant.previous.next = tenant.next;
    }
    if (tenant.next == null) {
      last = tenant.previous;
    } else {
      tenant.next.previous = tenant.previous;
    }
    // Or one tenant that has grown old would keep all the later ones from the young collector.
    tenant.previous = null;
    tenant.next = null;
    tenants--;
    count(tenant, -1);
  }

  private void count(CardTenant tenant, long sign) {
    heldBytes += sign * tenant.heldBytes;
    demandBytes += sign * tenant.demandBytes;
    heldCompute += sign * tenant.heldCompute;
    roundingWaste += sign * tenant.roundingWaste;
    heldMemory = Shares.of(heldBytes, memoryBytes);
    serviceDemand += tenant.service ? sign * tenant.demand : 0;
    boolean wasAmple = allowedShared <= Shares.WHOLE;
    allowedShared += tenant.guessed ? 0 : sign * tenant.allowed(false);
    guessedShared += tenant.guessed ? sign * tenant.allowed(false) : 0;
    int others = tenants - (sign > 0 ? 1 : 0);
    if (others != 1 && tenants > 1 && wasAmple && allowedShared <= Shares.WHOLE) {
      // The others had all that they may use beside one another, and still have.
      tenant.delivered = tenant.guessed ? tenant.demand : tenant.allowed(false);
      serviceDenied += tenant.service ? sign * Math.round(tenant.demand - tenant.delivered) : 0;
      delivered = Math.min(Shares.WHOLE, allowedShared + guessedShared);
    } else {
      divideCompute();
    }
    charge(tenant, (int) sign, others);
  }

  /** Gives the tenant its parts of the card, and its neighbours theirs anew if those change. */
  private void charge(CardTenant tenant, int sign, int others) {
    ledByMemory += tenant.memory > tenant.heldCompute ? sign : 0;
    ledByCompute += tenant.heldCompute > tenant.memory ? sign : 0;
    boolean addedUp = addsUp;
    addsUp =
        (ledByMemory == 0 || ledByCompute == 0)
            && heldBytes <= memoryBytes
            && heldCompute <= Shares.WHOLE
            && allowedShared + guessedShared <= Shares.WHOLE;
    if (addedUp && addsUp && others != 1) {
      tenant.held = tenant.claim();
      tenant.used = tenant.allowed(others == 0);
    } else {
      apportion();
    }
  }

  /**
   * What is held of the card, at most all of it, goes to the tenants in proportion to their claims.
   * Those whose demand is a guess share the compute that the others leave.
   */
  private void apportion() {
    boolean alone = tenants == 1;
    double claimed = 0;
    double known = 0;
    double guessed = 0;
    for (CardTenant tenant = first; tenant != null; tenant = tenant.next) {
      claimed += tenant.claim();
      known += tenant.guessed ? 0 : tenant.delivered;
      guessed += tenant.guessed ? tenant.allowed(alone) : 0;
    }
    double ofClaim = addsUp || claimed == 0 ? 1 : Math.min(Shares.WHOLE, allocation()) / claimed;
    double left = Math.max(0, Shares.WHOLE - known);
    double ofGuess = guessed <= left ? 1 : left / guessed;
    for (CardTenant tenant = first; tenant != null; tenant = tenant.next) {
      double held = tenant.claim() * ofClaim;
      double used = tenant.guessed ? tenant.allowed(alone) * ofGuess : tenant.delivered;
      if (held != tenant.held || used != tenant.used) {
        tenant.held = held;
        tenant.used = used;
        reapportioned = true;
      }
    }
  }

  /** Hands over its tenants' jobs if their parts of it have changed since the last call. */
  void takeReapportioned(Consumer<Occupancy> action) {
    for (CardTenant tenant = reapportioned ? first : null; tenant != null; tenant = tenant.next) {
      action.accept(tenant.owner);
    }
    reapportioned = false;
  }

  /** Guaranteed shares are honoured first; what is left goes in proportion to the unmet demand. */
  private void divideCompute() {
    boolean alone = tenants == 1;
    long allowed = 0;
    long assured = 0;
    long guessed = 0;
    for (CardTenant tenant = first; tenant != null; tenant = tenant.next) {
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
    for (CardTenant tenant = first; tenant != null; tenant = tenant.next) {
      int sure = Math.min(tenant.allowed(alone), tenant.guaranteed);
      double share =
          tenant.guessed
              ? tenant.demand
              : sure * ofAssured + (tenant.allowed(alone) - sure) * ofRest;
      if (share != tenant.delivered) {
        tenant.delivered = share;
        tenant.owner.speedChanged();
      }
      denied += tenant.service ? tenant.demand - share : 0;
    }
    serviceDenied = Math.round(denied);
  }
}
