package io.github.xpusim.internal.policies.hami.v25;

import io.github.xpusim.internal.policies.Vendors;
import io.github.xpusim.internal.policies.hami.Card;
import io.github.xpusim.internal.policies.hami.SchedulerPolicy;
import io.github.xpusim.model.Device;
import io.github.xpusim.model.Node;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * HAMi as one cluster has it configured.
 *
 * @param disabled for each vendor that the Helm values leave off, the place of its switch
 */
record Installation(
    SchedulerPolicy policy, Nvidia nvidia, Dialect dialect, Map<String, Location> disabled) {

  /** The node's cards as HAMi sees them. */
  List<Card> cardsOf(Node node) {
    if (node.vendor().equals(Vendors.ASCEND) && disabled.containsKey(Vendors.ASCEND)) {
      return List.of();
    }
    List<Card> cards = new ArrayList<>();
    for (Device device : node.devices()) {
      VendorRules rules = dialect.registering(device).orElseThrow(() -> unknown(node, device));
      Card card = rules.register(cards.size(), device);
      if (card.memory() < 1 || card.cores() < 1 || card.split() < 1) {
        throw new InputException(
            "HAMi would see %s MiB, %s cores and a split of %s on the cards of %s;"
                    .formatted(card.memory(), card.cores(), card.split(), node.name())
                + " check their memory and the scalings, as each must come to 1 or more");
      }
      cards.add(card);
    }
    return cards;
  }

  private static InputException unknown(Node node, Device device) {
    return new InputException(
        "HAMi 2.5 has no entry for the %s cards of %s; use a catalogue model, or add the chip to"
                .formatted(device.model().name(), node.name())
            + " vnpus in a device-config.yaml and name that file as device_config");
  }
}
