package io.github.xpusim.internal.policies.plain;

import io.github.xpusim.internal.core.text.Quantities;
import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Request;
import io.github.xpusim.model.Shares;
import io.github.xpusim.spi.Allocator;
import io.github.xpusim.spi.AllocatorType;
import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Need;
import io.github.xpusim.spi.NoSettings;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.Offer;
import io.github.xpusim.spi.Outcome;
import io.github.xpusim.spi.Ranking;
import io.github.xpusim.spi.Rules;
import io.github.xpusim.spi.Share;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The first node in order that fits, and on it the fullest cards that fit, the lowest index on a
 * tie. It shares any vendor's cards exactly as asked, so it shows what the hardware could do.
 */
public final class FirstFit implements AllocatorType<NoSettings> {
  private static final Ranking<ExactLedger> IN_ORDER = ledger -> -ledger.node().position();
  private static final Outcome<Booking<ExactLedger>> NO_ROOM =
      Outcome.refused("too few of the node's cards have the memory and compute that it asks for");

  @Override
  public String name() {
    return "first-fit";
  }

  @Override
  public String summary() {
    return "The first node in order that fits, and its fullest cards; books any card exactly as asked.";
  }

  @Override
  public Class<NoSettings> settings() {
    return NoSettings.class;
  }

  @Override
  public Allocator create(NoSettings settings, Notes notes) {
    Rules<ExactLedger> rules = new ExactRules();
    return node -> rules;
  }

  private static final class ExactRules implements Rules<ExactLedger> {
    @Override
    public ExactLedger register(Node node) {
      return new ExactLedger(node);
    }

    @Override
    public Outcome<Claim<ExactLedger>> claim(Request request, ExactLedger blank) {
      List<BitSet> accepted = new ArrayList<>();
      Need need = Need.NOTHING;
      for (DeviceRequest part : request.devices()) {
        BitSet cards = new BitSet();
        long leastBytes = Long.MAX_VALUE;
        for (int card = 0; card < blank.cards(); card++) {
          if (part.filter().accepts(blank.model(card))) {
            cards.set(card);
            leastBytes = Math.min(leastBytes, part.bytesOn(blank.model(card)));
          }
        }
        if (cards.isEmpty()) {
          return Outcome.refused("the node has no card of the vendor or model that it asks for");
        }
        accepted.add(cards);
        // What any one part needs, the whole request needs too.
        need =
            new Need(
                part.isWhole() ? part.count() : 0,
                mib(leastBytes),
                part.compute() / Shares.PERCENT);
      }
      return Outcome.of(new ExactClaim(request.devices(), accepted, need));
    }

    @Override
    public void offer(ExactLedger ledger, Offer offer) {
      for (int card = 0; card < ledger.cards(); card++) {
        offer.card(
            mib(ledger.freeBytes(card)),
            ledger.freeCompute(card) / Shares.PERCENT,
            ledger.fullness(card) == 0);
      }
    }

    private static int mib(long bytes) {
      return (int) Math.min(Integer.MAX_VALUE, bytes / Quantities.MIB);
    }
  }

  private record ExactClaim(List<DeviceRequest> parts, List<BitSet> accepted, Need need)
      implements Claim<ExactLedger> {
    @Override
    public Outcome<Booking<ExactLedger>> fit(ExactLedger ledger) {
      List<Share> shares = new ArrayList<>();
      for (int part = 0; part < parts.size(); part++) {
        ExactLedger soFar = shares.isEmpty() ? ledger : ledger.plus(shares);
        DeviceRequest request = parts.get(part);
        BitSet open = (BitSet) accepted.get(part).clone();
        for (int picked = 0; picked < request.count(); picked++) {
          int card = fullestThatFits(request, soFar, open);
          if (card < 0) {
            return NO_ROOM;
          }
          open.clear(card);
          shares.add(
              Share.fixed(part, card, request.bytesOn(ledger.model(card)), request.compute()));
        }
      }
      return Outcome.of(new ExactBooking(shares));
    }

    private static int fullestThatFits(DeviceRequest request, ExactLedger ledger, BitSet open) {
      int best = -1;
      for (int card = open.nextSetBit(0); card >= 0; card = open.nextSetBit(card + 1)) {
        if (request.compute() <= ledger.freeCompute(card)
            && request.bytesOn(ledger.model(card)) <= ledger.freeBytes(card)
            && (best < 0 || ledger.fullness(card) > ledger.fullness(best))) {
          best = card;
        }
      }
      return best;
    }

    @Override
    public double score(ExactLedger ledger, Booking<ExactLedger> booking) {
      return IN_ORDER.key(ledger);
    }

    @Override
    public Ranking<ExactLedger> ranking() {
      return IN_ORDER;
    }
  }

  private record ExactBooking(List<Share> shares) implements Booking<ExactLedger> {
    @Override
    public ExactLedger addTo(ExactLedger ledger) {
      return ledger.plus(shares);
    }

    @Override
    public ExactLedger removeFrom(ExactLedger ledger) {
      return ledger.minus(shares);
    }
  }
}
