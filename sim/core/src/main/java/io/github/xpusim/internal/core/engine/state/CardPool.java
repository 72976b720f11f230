package io.github.xpusim.internal.core.engine.state;

import io.github.xpusim.internal.core.engine.setup.NodeChoice;
import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.model.Holding;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Request;
import io.github.xpusim.model.Shares;
import io.github.xpusim.spi.Booking;
import io.github.xpusim.spi.Claim;
import io.github.xpusim.spi.Need;
import io.github.xpusim.spi.Offer;
import io.github.xpusim.spi.Outcome;
import io.github.xpusim.spi.Rules;
import io.github.xpusim.spi.Share;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The ledger of some nodes' cards of one model, taken as one sum of memory and one of compute.
 *
 * <p>Node selectors still hold. Each selects a part of the pool, and the jobs that are confined to
 * a part may not ask for more than it has. No job is ever on particular nodes, so one that may go
 * anywhere is never in the way of one that may not.
 */
public final class CardPool implements Rules<CardPool.PoolLedger> {
  private static final Outcome<Booking<PoolLedger>> FULL = Outcome.refused("the pool is full");

  /** A real node, and how many healthy cards of the model it has. */
  public record PoolMember(Node node, int cards) {}

  /** The card memory in bytes and the compute that each part has free; the first is the whole. */
  public static final class PoolLedger {
    private final long[] bytes;
    private final long[] compute;

    private PoolLedger(long[] bytes, long[] compute) {
      this.bytes = bytes;
      this.compute = compute;
    }

    public int parts() {
      return bytes.length;
    }

    public long freeBytes(int part) {
      return bytes[part];
    }

    public long freeCompute(int part) {
      return compute[part];
    }

    public boolean isOverfull(int part) {
      return bytes[part] < 0 || compute[part] < 0;
    }
  }

  /** Some memory and compute, which count against each of these parts. */
  public record PoolBooking(List<Integer> parts, long bytes, long compute, List<Share> shares)
      implements Booking<PoolLedger> {
    boolean fits(PoolLedger free) {
      for (int part : parts) {
        if (bytes > Math.max(0, free.bytes[part]) || compute > Math.max(0, free.compute[part])) {
          return false;
        }
      }
      return true;
    }

    @Override
    public PoolLedger addTo(PoolLedger free) {
      return moved(free, -1);
    }

    @Override
    public PoolLedger removeFrom(PoolLedger free) {
      return moved(free, 1);
    }

    private PoolLedger moved(PoolLedger before, int sign) {
      PoolLedger after =
          new PoolLedger(
              Arrays.copyOf(before.bytes, before.bytes.length),
              Arrays.copyOf(before.compute, before.compute.length));
      for (int part : parts) {
        after.bytes[part] += sign * bytes;
        after.compute[part] += sign * compute;
      }
      return after;
    }
  }

  public record PoolClaim(PoolBooking booking) implements Claim<PoolLedger> {
    @Override
    public Outcome<Booking<PoolLedger>> fit(PoolLedger free) {
      return booking.fits(free) ? Outcome.of(booking) : FULL;
    }

    @Override
    public double score(PoolLedger free, Booking<PoolLedger> booking) {
      return 0;
    }

    @Override
    public Need need() {
      return new Need(0, mib(booking.bytes), percent(booking.compute));
    }
  }

  private record NodeSize(
      long cpuMilli, long memoryBytes, int cards, Map<String, Long> resources) {}

  /** The parts that hold all of a selector's nodes, and one of those nodes for each size. */
  private record SelectorScope(List<Integer> parts, Map<NodeSize, Node> sizes) {}

  private final @Nullable DeviceModel model;
  private final long cardBytes;
  private final List<PoolMember> members;
  private final ToLongFunction<DeviceRequest> largestCard;

  /** Each as a set of indices into the members. */
  private final List<BitSet> parts;

  private final Map<NodeChoice, SelectorScope> scopes = new HashMap<>();

  /**
   * Of nodes without cards if {@code model} is null.
   *
   * @param largestCard gives the memory of the fleet's largest card that a request accepts
   */
  CardPool(
      @Nullable DeviceModel model,
      List<PoolMember> members,
      Collection<NodeChoice> selectors,
      ToLongFunction<DeviceRequest> largestCard) {
    this.model = model;
    this.cardBytes = model == null ? 0 : model.memoryBytes();
    this.members = members;
    this.largestCard = largestCard;
    Set<BitSet> distinct = new LinkedHashSet<>(List.of(selected(NodeChoice.ANY)));
    selectors.forEach(selector -> distinct.add(selected(selector)));
    distinct.removeIf(BitSet::isEmpty);
    this.parts = List.copyOf(distinct);
  }

  private BitSet selected(NodeChoice selector) {
    BitSet selected = new BitSet();
    for (int i = 0; i < members.size(); i++) {
      selected.set(i, selector.includes(members.get(i).node));
    }
    return selected;
  }

  private SelectorScope scopeOf(NodeChoice selector) {
    BitSet selected = selected(selector);
    Map<NodeSize, Node> sizes = new LinkedHashMap<>();
    selected.stream()
        .mapToObj(members::get)
        .forEach(
            one ->
                sizes.put(
                    new NodeSize(
                        one.node.cpuMilli(),
                        one.node.memoryBytes(),
                        one.cards,
                        one.node.resources()),
                    one.node));
    return new SelectorScope(selected.isEmpty() ? List.of(0) : partsHolding(selected), sizes);
  }

  private List<Integer> partsHolding(BitSet nodes) {
    return IntStream.range(0, parts.size())
        .filter(part -> nodes.stream().allMatch(parts.get(part)::get))
        .boxed()
        .toList();
  }

  public List<PoolMember> members() {
    return members;
  }

  /** All the cards of the member with this index, which leave the pool while it is out. */
  public PoolBooking cardsOf(int member) {
    BitSet alone = new BitSet();
    alone.set(member);
    long cards = members.get(member).cards;
    return new PoolBooking(partsHolding(alone), cards * cardBytes, cards * Shares.WHOLE, List.of());
  }

  @Override
  public PoolLedger register(Node node) {
    PoolLedger free = new PoolLedger(new long[parts.size()], new long[parts.size()]);
    for (int part = 0; part < parts.size(); part++) {
      long cards = parts.get(part).stream().map(member -> members.get(member).cards).sum();
      free.bytes[part] = cards * cardBytes;
      free.compute[part] = cards * Shares.WHOLE;
    }
    return free;
  }

  /** No placement could bring a job to a pool in which no node is large enough for it. */
  @Override
  public Outcome<Claim<PoolLedger>> claim(Request request, PoolLedger blank) {
    SelectorScope scope = scopes.computeIfAbsent(NodeChoice.of(request), this::scopeOf);
    if (!suits(request, scope)) {
      return Outcome.refused("no node of the pool could take it");
    }
    List<Share> shares = new ArrayList<>();
    for (int part = 0; part < request.devices().size(); part++) {
      DeviceRequest cards = request.devices().get(part);
      shares.addAll(Collections.nCopies(cards.count(), shareOf(part, cards)));
    }
    return Outcome.of(new PoolClaim(bookingOf(scope, shares)));
  }

  private boolean suits(Request request, SelectorScope scope) {
    int mostCards = 0;
    for (DeviceRequest cards : request.devices()) {
      if (!suits(cards)) {
        return false;
      }
      mostCards = Math.max(mostCards, cards.count());
    }
    for (Map.Entry<NodeSize, Node> entry : scope.sizes.entrySet()) {
      NodeSize size = entry.getKey();
      if (request.cpuMilli() <= size.cpuMilli
          && request.memoryBytes() <= size.memoryBytes
          && mostCards <= size.cards
          && request.resources().keySet().stream()
              .allMatch(name -> request.amountOf(name) <= entry.getValue().capacityOf(name))) {
        return true;
      }
    }
    return false;
  }

  /** Scaled memory lets a job ask for more than any card has; it then takes one of the largest. */
  private boolean suits(DeviceRequest cards) {
    return model != null
        && cards.filter().accepts(model)
        && (cards.bytesOn(model) <= cardBytes || largestCard.applyAsLong(cards) == cardBytes);
  }

  /** Every share is on the first card, which only tells the engine its model. */
  private Share shareOf(int part, DeviceRequest cards) {
    long bytes = model == null ? 0 : Math.min(cardBytes, cards.bytesOn(model));
    return Share.fixed(part, 0, bytes, Math.min(Shares.WHOLE, cards.compute()));
  }

  private static PoolBooking bookingOf(SelectorScope scope, List<Share> shares) {
    long bytes = 0;
    long compute = 0;
    for (Share share : shares) {
      bytes += share.memoryBytes();
      compute += share.compute();
    }
    return new PoolBooking(scope.parts, bytes, compute, shares);
  }

  @Override
  public Optional<Booking<PoolLedger>> adopt(
      Request request, List<Holding> holdings, PoolLedger free) {
    List<Share> shares = new ArrayList<>();
    for (Holding holding : holdings) {
      shares.add(
          holding.charge() == null
              ? Share.fixed(holding.part(), 0, cardBytes, Shares.WHOLE)
              : shareOf(holding.part(), request.devices().get(holding.part())));
    }
    return Optional.of(
        bookingOf(scopes.computeIfAbsent(NodeChoice.of(request), this::scopeOf), shares));
  }

  @Override
  public void offer(PoolLedger free, Offer offer) {
    offer.card(mib(free.bytes[0]), percent(free.compute[0]), false);
  }

  private static int mib(long bytes) {
    return (int) Math.max(0, Math.min(Integer.MAX_VALUE, bytes >> 20));
  }

  private static int percent(long compute) {
    return (int) Math.max(0, Math.min(Shares.WHOLE, compute) / Shares.PERCENT);
  }
}
