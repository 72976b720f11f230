package io.github.xpusim.internal.policies.hami.v25;

import io.github.xpusim.internal.policies.Vendors;
import io.github.xpusim.internal.policies.hami.Card;
import io.github.xpusim.internal.policies.hami.Ledger;
import io.github.xpusim.internal.policies.hami.ResourceNames;
import io.github.xpusim.internal.policies.hami.SchedulerPolicy;
import io.github.xpusim.model.Device;
import io.github.xpusim.model.DeviceRequest;
import java.util.Optional;
import java.util.Set;

/** Metax cards that are given out whole, on nodes that may be ranked by their interconnect. */
final class MetaxWhole extends VendorRules {
  static final String KIND = "Metax";

  /** Production quirk: every card is registered with this memory, whatever it has. */
  private static final int MEMORY = 65536;

  private static final int LOSSLESS = 2000;

  MetaxWhole(String countName) {
    super(Vendors.METAX, KIND, new ResourceNames(countName, "", ""), 1, 100, null);
  }

  static boolean isWhole(Device device) {
    String mode = device.registration().mode();
    return mode == null ? device.model().type().equals(KIND) : mode.equals("whole");
  }

  /**
   * The score that replaces a node's own, which only the exact policy words get. Production quirk:
   * spread still takes the lowest, and so prefers the worst interconnect.
   *
   * @param cards the entry of the node's annotation to read
   */
  static float score(Ledger ledger, String nodePolicy, int cards) {
    int score = 0;
    if (nodePolicy.equals(SchedulerPolicy.BINPACK)) {
      score = LOSSLESS - ledger.topology().losses().getOrDefault(cards, LOSSLESS);
    } else if (nodePolicy.equals(SchedulerPolicy.SPREAD)) {
      score = ledger.topology().scores().getOrDefault(cards, 0);
    }
    return score > 0 ? (float) score : ledger.score();
  }

  @Override
  boolean registers(Device device) {
    return super.registers(device) && isWhole(device);
  }

  @Override
  Card register(int index, Device device) {
    return Card.of(index, device, kind, kind, MEMORY, 100, 1);
  }

  @Override
  Optional<String> assumption(Device device) {
    return Optional.of(
        "Pods for whole Metax cards are taken to reach HAMi. With the stock chart they bypass it,"
            + " because metax-tech.com/gpu is not among the scheduler's managed resources.");
  }

  @Override
  Amount translate(DeviceRequest request, Card card, Set<String> cautions) {
    if (!request.isWhole()) {
      cautions.add(Cautions.METAX_UNSHARED);
    }
    return Amount.of(0, 100);
  }

  @Override
  boolean keepsPodOnOneCard() {
    return true;
  }
}
