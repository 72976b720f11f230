package io.github.xpusim.internal.core.engine;

import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.model.Holding;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Outcome;
import io.github.xpusim.spi.Quota;
import io.github.xpusim.spi.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the booking of a pod that is already on its node. */
final class Adoption {
  private Adoption() {}

  /** It is on its recorded cards if the allocator can say what that comes to. */
  static Placement<?> of(Resident resident, Fleet fleet) {
    Host host = fleet.hosts().get(resident.node());
    return on(host.group, host, resident, fleet);
  }

  private static <L> Placement<L> on(
      NodeGroup<L> group, Host host, Resident resident, Fleet fleet) {
    Request request = resident.job().request();
    L ledger = group.ledger(host);
    Optional<Booking<L>> booking = group.rules.adopt(request, resident.holdings(), ledger);
    Namespace namespace = null;
    if (group.rules.claim(request, group.blank(host)) instanceof Outcome.Granted<Claim<L>> claim) {
      Quota<L> quota = claim.value().quota();
      namespace = quota == null ? null : fleet.namespace(quota.namespace());
      if (booking.isEmpty()
          && claim.value().fit(ledger) instanceof Outcome.Granted<Booking<L>> anew) {
        booking = Optional.of(anew.value());
      }
    }
    return new Placement<>(
        group, host, booking.orElseGet(() -> unseen(resident, host.node)), namespace);
  }

  /** Cards that the allocator does not manage are still physically held. */
  private static <L> Booking<L> unseen(Resident resident, Node node) {
    List<Share> shares = new ArrayList<>();
    for (Holding holding : resident.holdings()) {
      DeviceRequest part = resident.job().request().devices().get(holding.part());
      long bytes = part.bytesOn(node.devices().get(holding.device()).model());
      shares.add(Share.fixed(holding.part(), holding.device(), bytes, part.compute()));
    }
    return new Unseen<>(shares);
  }

  private record Unseen<L>(List<Share> shares) implements Booking<L> {
    @Override
    public L addTo(L ledger) {
      return ledger;
    }

    @Override
    public L removeFrom(L ledger) {
      return ledger;
    }
  }
}
