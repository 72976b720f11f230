package io.github.xpusim.internal.policies.plain;

import io.github.xpusim.internal.core.packing.CardLoads;
import io.github.xpusim.internal.core.text.Quantities;
import io.github.xpusim.model.CardResource;
import io.github.xpusim.model.DeviceFilter;
import io.github.xpusim.model.DeviceMemory;
import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.model.Holding;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Request;
import io.github.xpusim.model.Shares;
import io.github.xpusim.spi.Offer;
import io.github.xpusim.spi.Share;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node whose cards are booked exactly as asked: no units, split counts or templates. */
public final class ExactLedger implements CardLoads {
  private static final int BYTES = 0;
  private static final int USED_BYTES = 1;
  private static final int USED_MEMORY = 2;
  private static final int USED_COMPUTE = 3;

  /** The first card of the same model and health. */
  private static final int KIND = 4;

  private static final int WIDTH = 5;

  private final Node node;
  private final int cards;

  /**
   * Five numbers for each card, side by side, since a search looks at many nodes once each. Then,
   * where a card gives several units, how many of each card's offers are taken.
   */
  private final long[] books;

  public ExactLedger(Node node) {
    this.node = node;
    cards = node.devices().size();
    books = new long[countsUnits(node) ? firstOffer(cards) : WIDTH * cards];
    for (int card = 0; card < cards(); card++) {
      books[WIDTH * card + BYTES] = model(card).memoryBytes();
      int first = 0;
      while (!model(first).equals(model(card)) || isHealthy(first) != isHealthy(card)) {
        first++;
      }
      books[WIDTH * card + KIND] = first;
    }
  }

  private ExactLedger(Node node, long[] books) {
    this.node = node;
    this.cards = node.devices().size();
    this.books = books;
  }

  private ExactLedger(ExactLedger before, List<Share> shares, int sign) {
    node = before.node;
    cards = before.cards;
    books = Arrays.copyOf(before.books, before.books.length);
    for (int i = 0; i < shares.size(); i++) {
      Share share = shares.get(i);
      int at = WIDTH * share.device();
      books[at + USED_BYTES] += sign * share.memoryBytes();
      books[at + USED_MEMORY] = Shares.of(books[at + USED_BYTES], books[at + BYTES]);
      books[at + USED_COMPUTE] += (long) sign * share.compute();
      int offer = offerOf(share);
      if (offer >= 0) {
        books[firstOffer(share.device()) + offer] += sign;
      }
    }
  }

  public Node node() {
    return node;
  }

  public int cards() {
    return cards;
  }

  public DeviceModel model(int card) {
    return node.devices().get(card).model();
  }

  @Override
  public int bookedMemory(int card) {
    return (int) books[WIDTH * card + USED_MEMORY];
  }

  @Override
  public int bookedCompute(int card) {
    return (int) books[WIDTH * card + USED_COMPUTE];
  }

  private long freeBytes(int card) {
    return books[WIDTH * card + BYTES] - books[WIDTH * card + USED_BYTES];
  }

  /** The larger of the card's booked memory and booked compute, as a share of it. */
  public int fullness(int card) {
    return Math.max(bookedCompute(card), bookedMemory(card));
  }

  /** Whether two cards are of one model and equally booked. */
  public boolean alike(int card, int other) {
    return freeBytes(card) == freeBytes(other)
        && bookedCompute(card) == bookedCompute(other)
        && books[WIDTH * card + KIND] == books[WIDTH * other + KIND]
        && (!hasUnits() || slicedAlike(card, other));
  }

  private boolean slicedAlike(int card, int other) {
    return offers(card).equals(offers(other))
        && Arrays.equals(
            books,
            firstOffer(card),
            firstOffer(card + 1),
            books,
            firstOffer(other),
            firstOffer(other + 1));
  }

  private static boolean countsUnits(Node node) {
    return node.hasSlicedCards()
        || (!node.devices().isEmpty()
            && node.devices().get(0).registration().offers().stream()
                .anyMatch(offer -> offer.count() > 1));
  }

  private boolean hasUnits() {
    return books.length > WIDTH * cards;
  }

  private List<CardResource> offers(int card) {
    return node.devices().get(card).registration().offers();
  }

  /** Where the counts of a card's offers begin in the books. */
  private int firstOffer(int card) {
    int at = WIDTH * cards;
    for (int before = 0; before < card; before++) {
      at += offers(before).size();
    }
    return at;
  }

  /** The first of its card's offers that a share has the size of; -1 if none. */
  private int offerOf(Share share) {
    int offers = hasUnits() ? offers(share.device()).size() : 0;
    for (int offer = 0; offer < offers; offer++) {
      if (hasSizeOf(offers(share.device()).get(offer), share)) {
        return offer;
      }
    }
    return -1;
  }

  private boolean hasSizeOf(CardResource offer, Share share) {
    if (!offer.isSlice()) {
      return offer.count() > 1;
    }
    return offer.compute() == share.compute()
        && new DeviceMemory.Fraction(offer.memory()).bytesOn(model(share.device()))
            == share.memoryBytes();
  }

  /** How many units of this offer of the card are taken. A card that is full has none left. */
  public long unitsTaken(int card, CardResource offer) {
    if (!offer.isSlice() || fullness(card) >= Shares.WHOLE) {
      return fullness(card) > 0 ? offer.count() : 0;
    }
    return books[firstOffer(card) + offers(card).indexOf(offer)];
  }

  /** A card may have room for a slice, but no more slices of that size. */
  private boolean isSoldOut(Share share) {
    int first = offerOf(share);
    return first >= 0
        && books[firstOffer(share.device()) + first]
            >= offers(share.device()).stream()
                .filter(offer -> hasSizeOf(offer, share))
                .mapToInt(CardResource::count)
                .sum();
  }

  /** Whether the card is healthy, and offered under the name that the request has for it. */
  boolean serves(int card, DeviceRequest part) {
    return isHealthy(card) && node.devices().get(card).registration().serves(part);
  }

  private boolean isHealthy(int card) {
    return node.devices().get(card).registration().healthy();
  }

  boolean hasRoomFor(Share share) {
    int card = share.device();
    return share.compute() <= Shares.WHOLE - bookedCompute(card)
        && share.memoryBytes() <= freeBytes(card)
        && !isSoldOut(share);
  }

  public ExactLedger plus(List<Share> shares) {
    return shares.isEmpty() ? this : new ExactLedger(this, shares, 1);
  }

  public ExactLedger minus(List<Share> shares) {
    return shares.isEmpty() ? this : new ExactLedger(this, shares, -1);
  }

  /** Declares what each card has free, in MiB and percent. Adopted pods can overbook one. */
  public void offer(Offer offer) {
    for (int card = 0; card < cards(); card++) {
      offer.card(
          mib(Math.max(0, freeBytes(card))),
          Math.max(0, Shares.WHOLE - bookedCompute(card)) / Shares.PERCENT,
          fullness(card) == 0);
    }
  }

  static int mib(long bytes) {
    return (int) Math.min(Integer.MAX_VALUE, bytes / Quantities.MIB);
  }

  /**
   * The shares of a running pod: what it asked for, on the cards that it has. What its cluster
   * charged is in another allocator's units, and is not used.
   */
  public List<Share> sharesOf(Request request, List<Holding> holdings) {
    List<Share> shares = new ArrayList<>();
    for (Holding holding : holdings) {
      DeviceRequest part =
          holding.charge() == null
              ? DeviceRequest.whole(DeviceFilter.ANY, 1)
              : request.devices().get(holding.part());
      long bytes = part.bytesOn(model(holding.device()));
      shares.add(Share.fixed(holding.part(), holding.device(), bytes, part.compute()));
    }
    return shares;
  }

  public ExactLedger copyTo(ExactLedger blank) {
    return new ExactLedger(blank.node, books);
  }

  /** Ignores the node, so it is only for nodes with alike cards. */
  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof ExactLedger other && Arrays.equals(books, other.books);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(books);
  }
}
