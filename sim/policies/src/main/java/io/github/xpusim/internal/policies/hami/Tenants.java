package io.github.xpusim.internal.policies.hami;

import org.jspecify.annotations.Nullable;

/**
 * The classes of the allocations on a Metax sGPU card, or what one allocation adds to them.
 *
 * @param qos the card's QoS policy; null where it is not set, or is left as it is
 */
public record Tenants(int online, int offline, @Nullable String qos) {
  public static final Tenants NONE = new Tenants(0, 0, null);

  boolean isNone() {
    return online == 0 && offline == 0 && qos == null;
  }

  Tenants plus(Tenants more) {
    return more.isNone()
        ? this
        : new Tenants(
            online + more.online, offline + more.offline, more.qos == null ? qos : more.qos);
  }

  /** The QoS stays, as it does in production. */
  Tenants minus(Tenants fewer) {
    return fewer.isNone() ? this : new Tenants(online - fewer.online, offline - fewer.offline, qos);
  }
}
