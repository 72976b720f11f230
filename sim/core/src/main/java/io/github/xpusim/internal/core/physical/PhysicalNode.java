package io.github.xpusim.internal.core.physical;

import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Request;
import io.github.xpusim.model.Shares;
import io.github.xpusim.model.Speeds;
import io.github.xpusim.spi.HostUse;
import io.github.xpusim.spi.Offer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A node's host resources and cards, as they really are. */
public final class PhysicalNode extends CardTotals implements HostUse {
  private static final int BYTES = 0;
  private static final int COMPUTE = 1;
  private static final int SHARE = 2;
  private static final int WIDTH = 3;

  /** A claim on a whole host: fine enough for a thousandth of a core, and far from overflow. */
  private static final double WHOLE_HOST = 1L << 40;

  private final Node node;
  private final PhysicalCard[] cards;
  private final int position;
  private final int cardCount;
  private final Speeds speeds;
  private final boolean hasSlicedCards;

  /** What each card has free, side by side, since all are read whenever one has changed. */
  private final long[] free;

  // A bit for each of the first 64 cards: those that jobs have as FullCards, for which `free` is
  // not kept, and of the others those with nothing taken, and those with nothing left.
  private long lent;
  private long untouched;
  private long full;

  /** A bit for each card whose tenants have changed. Cards 64 apart share one. */
  private long changedCards;

  /** Its jobs are a chain, in the order that they came. */
  private @Nullable Occupancy first;

  private @Nullable Occupancy last;
  private int tenants;
  private boolean tracksCards = true;
  private final int slots;
  private final CountedResources counted;
  private final boolean listsResources;

  /** Whether it has as many jobs as its limit on pods allows. */
  private boolean atPodLimit;

  /** If not, CPU and memory keep no job out, and so jobs can crowd one another. */
  private final boolean limitsHost;

  private long cpuMilli;
  private long ramBytes;
  private long unstatedCpuMilli;
  private long usedCpuMilli;
  private long usedRamBytes;
  private long paddedCpuMilli;
  private long paddedRamBytes;
  private long usedSlots;
  private long hostClaims;
  private NodeState state = NodeState.READY;

  public PhysicalNode(Node node) {
    this(node, true);
  }

  /** With {@code limitsHost} as in {@link io.github.xpusim.spi.Rules#limitsHost}. */
  public PhysicalNode(Node node, boolean limitsHost) {
    this.node = node;
    this.cards = new PhysicalCard[node.devices().size()];
    this.limitsHost = limitsHost;
    this.speeds = node.speeds();
    this.hasSlicedCards = node.hasSlicedCards();
    this.cpuMilli = node.cpuMilli();
    this.ramBytes = node.memoryBytes();
    this.slots = node.slots();
    this.counted = new CountedResources(node);
    this.listsResources = counted.size() > 0;
    this.position = node.position();
    this.cardCount = cards.length;
    this.atPodLimit = counted.free(Node.PODS) <= 0;

    this.free = new long[WIDTH * cards.length];
    for (int card = 0; card < cards.length; card++) {
      cards[card] = new PhysicalCard(node.devices().get(card).model());
      countIn(card);
    }
  }

  @Override
  public Node node() {
    return node;
  }

  @Override
  public long usedCpuMilli() {
    return usedCpuMilli;
  }

  @Override
  public long usedMemoryBytes() {
    return usedRamBytes;
  }

  @Override
  public long used(String resource) {
    return node.capacityOf(resource) - counted.free(resource);
  }

  @Override
  public long paddedCpuMilli() {
    return paddedCpuMilli;
  }

  @Override
  public long paddedMemoryBytes() {
    return paddedRamBytes;
  }

  public int position() {
    return position;
  }

  public NodeState state() {
    return state;
  }

  public void setState(NodeState state) {
    this.state = state;
  }

  /**
   * Makes an empty node a machine of another size.
   *
   * @param forOneJob whether it is sized for one job, which holds all its cores unless it names
   *     some
   */
  public void resize(long newCpuMilli, long newRamBytes, boolean forOneJob) {
    unstatedCpuMilli = forOneJob ? newCpuMilli : 0;
    cpuMilli = newCpuMilli;
    ramBytes = newRamBytes;
  }

  /** Gives each of its counted resources another capacity. */
  public void resizeCounted(ToLongFunction<String> capacityOf) {
    counted.resize(capacityOf);
    atPodLimit = counted.free(Node.PODS) <= 0;
  }

  public CountedResources counted() {
    return counted;
  }

  public boolean isAtPodLimit() {
    return atPodLimit;
  }

  /** Its size now, or {@link Node#UNLIMITED}. */
  public long cpuMilli() {
    return cpuMilli;
  }

  public long ramBytes() {
    return ramBytes;
  }

  public int cards() {
    return cardCount;
  }

  public PhysicalCard card(int index) {
    for (Occupancy job = first; job != null && isLent(index); job = job.next) {
      job.enterIfLent(index);
    }
    return cards[index];
  }

  private boolean isLent(int card) {
    return (lent >>> card & 1) != 0;
  }

  public long freeBytes(int card) {
    return isLent(card) ? 0 : free[WIDTH * card + BYTES];
  }

  public long freeCompute(int card) {
    return isLent(card) ? 0 : free[WIDTH * card + COMPUTE];
  }

  public long freeShare(int card) {
    return isLent(card) ? 0 : free[WIDTH * card + SHARE];
  }

  /** A bit for each of its first 64 cards of which nothing is taken. */
  public long untouchedCards() {
    return untouched & ~lent;
  }

  /** Whether {@link #untouchedCards} says all, because its other cards have nothing left. */
  public boolean hasOnlyWholeCards() {
    return Long.bitCount(untouched | full) == cardCount;
  }

  /** In the order that they came. */
  public void forEachJob(Consumer<Occupancy> action) {
    for (Occupancy job = first; job != null; job = job.next) {
      action.accept(job);
    }
  }

  /** Hands over the jobs whose parts of their cards may have changed since the last call. */
  public void takeReapportioned(Consumer<Occupancy> action) {
    for (; changedCards != 0; changedCards &= changedCards - 1) {
      for (int card = Long.numberOfTrailingZeros(changedCards);
          card < cardCount;
          card += Long.SIZE) {
        cards[card].takeReapportioned(action);
      }
    }
  }

  Speeds speeds() {
    return speeds;
  }

  /** See {@link Request#on}. */
  List<DeviceRequest> partsOf(Request request) {
    return (hasSlicedCards ? request.on(node) : request).devices();
  }

  /** 0 if it has no limit. */
  public int slots() {
    return slots;
  }

  public boolean isEmpty() {
    return usedSlots == 0;
  }

  public long freeCpuMilli() {
    return cpuMilli - usedCpuMilli;
  }

  public long freeRamBytes() {
    return ramBytes - usedRamBytes;
  }

  /** Of a node that has slots. */
  public long freeSlots() {
    return slots - usedSlots;
  }

  /** The most CPU that a job could still ask for. */
  public long roomCpuMilli() {
    return limitsHost ? freeCpuMilli() : Node.UNLIMITED;
  }

  public long roomRamBytes() {
    return limitsHost ? freeRamBytes() : Node.UNLIMITED;
  }

  /** See {@link io.github.xpusim.spi.Machine#use}. */
  public double heldShare() {
    if (cards.length > 0) {
      return 1 - (double) freeShare() / ((double) cards.length * Shares.WHOLE);
    }
    double ofHost = Math.max(share(usedCpuMilli, cpuMilli), share(usedRamBytes, ramBytes));
    return Math.min(1, Math.max(ofHost, share(usedSlots, slots)));
  }

  private static double share(long used, long all) {
    return all == 0 ? 0 : (double) used / (double) all;
  }

  public boolean hostHasRoom(Request request) {
    return request.cpuMilli() <= roomCpuMilli()
        && request.memoryBytes() <= roomRamBytes()
        && (slots == 0 || request.slots() <= freeSlots())
        && !atPodLimit
        && (request.resources().isEmpty() || counted.times(request) > 0);
  }

  /** How many such requests its host has room for. */
  public int times(Request request) {
    int times = times(request, usedCpuMilli, usedRamBytes, usedSlots);
    return counts(request) ? (int) Math.min(times, counted.times(request)) : times;
  }

  /** The same for the node as it was described, with nothing on it. */
  public int timesWhenEmpty(Request request) {
    int times = within(request, node.cpuMilli(), node.memoryBytes(), node.slots());
    return counts(request)
        ? (int) Math.min(times, CountedResources.times(request, node::capacityOf))
        : times;
  }

  private boolean counts(Request request) {
    return listsResources || !request.resources().isEmpty();
  }

  /** How many its CPU, memory and slots have room for while so much is in use. */
  int times(Request request, long inCpuMilli, long inRamBytes, long inSlots) {
    return within(request, cpuMilli - inCpuMilli, ramBytes - inRamBytes, node.slots() - inSlots);
  }

  private int within(Request request, long cpu, long ram, long slots) {
    long times = node.slots() == 0 ? Integer.MAX_VALUE : quotient(slots, request.slots());
    if (limitsHost) {
      times = Math.min(times, quotient(cpu, request.cpuMilli()));
      times = Math.min(times, quotient(ram, request.memoryBytes()));
    }
    return (int) times;
  }

  static long quotient(long free, long asked) {
    return free < asked ? 0 : asked == 0 ? Integer.MAX_VALUE : free / asked;
  }

  /** Declares what each card has free, in the units of {@link CardNeeds#least}. */
  public void offer(Offer offer) {
    for (int card = 0; card < cards(); card++) {
      offer.card(
          (int) (freeBytes(card) >> 20),
          (int) (freeCompute(card) / Shares.PERCENT),
          freeShare(card) == Shares.WHOLE);
    }
  }

  /** Takes the request's part of the host with 1, and gives them back with -1. */
  public void useHost(Request request, int sign) {
    paddedCpuMilli += sign * request.paddedCpuMilli();
    paddedRamBytes += sign * request.paddedMemoryBytes();
    // What has no limit is not counted, so that it stays unlimited.
    usedCpuMilli += cpuMilli == Node.UNLIMITED ? 0 : sign * heldCpuMilli(request);
    usedRamBytes += ramBytes == Node.UNLIMITED ? 0 : sign * request.memoryBytes();
    usedSlots += (long) sign * request.slots();
    if (listsResources) {
      counted.use(request, sign);
      atPodLimit = counted.free(Node.PODS) <= 0;
    }
  }

  /** From now on jobs take only its host's resources. It is for runs that never read the cards. */
  public void ignoreCards() {
    tracksCards = false;
  }

  boolean tracksCards() {
    return tracksCards;
  }

  /** Counts the job's cards in without entering them, unless one may be in use. */
  boolean lend(FullCards job) {
    if (tenants > 0 || (lent & job.cards) != 0) {
      return false;
    }
    lent |= job.cards;
    count(job.totals, 1);
    return true;
  }

  void takeBack(FullCards job) {
    lent &= ~job.cards;
    count(job.totals, -1);
  }

  void add(CardTenant tenant) {
    tenants++;
    count(cards[tenant.device], -1);
    cards[tenant.device].add(tenant);
    countIn(tenant.device);
  }

  void remove(CardTenant tenant) {
    tenants--;
    count(cards[tenant.device], -1);
    cards[tenant.device].remove(tenant);
    countIn(tenant.device);
  }

  private void countIn(int index) {
    PhysicalCard card = cards[index];
    count(card, 1);
    free[WIDTH * index + BYTES] = card.freeBytes();
    free[WIDTH * index + COMPUTE] = card.freeCompute();
    free[WIDTH * index + SHARE] = card.freeShare();
    changedCards |= 1L << index;
    long bit = index < Long.SIZE ? 1L << index : 0;
    untouched = card.isUntouched() ? untouched | bit : untouched & ~bit;
    full = card.freeBytes() + card.freeCompute() == 0 ? full | bit : full & ~bit;
  }

  /** The sum of its jobs' {@link #hostClaim}s. */
  public long hostClaims() {
    return hostClaims;
  }

  /**
   * A job's weight in the bill of a node without cards: the larger of its parts of the CPU and of
   * the slots. Where neither is limited all jobs weigh the same.
   */
  long hostClaim(Request request) {
    if (cardCount > 0) {
      return 0;
    }
    boolean hasCpu = cpuMilli != Node.UNLIMITED && cpuMilli > 0;
    double ofCpu = hasCpu ? (double) heldCpuMilli(request) / (double) cpuMilli : 0;
    double ofSlots = slots > 0 ? (double) request.slots() / slots : 0;
    return hasCpu || slots > 0 ? Math.round(WHOLE_HOST * Math.max(ofCpu, ofSlots)) : 1;
  }

  private long heldCpuMilli(Request request) {
    return request.cpuMilli() > 0 ? request.cpuMilli() : unstatedCpuMilli;
  }

  void enter(Occupancy occupancy) {
    hostClaims += hostClaim(occupancy.job().request());
    useHost(occupancy.job().request(), 1);
    crowdChanged();
    if (last == null) {
      first = occupancy;
    } else {
      last.next = occupancy;
    }
    occupancy.previous = last;
    last = occupancy;
  }

  void leave(Occupancy occupancy) {
    hostClaims -= hostClaim(occupancy.job().request());
    useHost(occupancy.job().request(), -1);
    if (occupancy.previous == null) {
      first = occupancy.next;
    } else {
      occupancy.previous.next = occupancy.next;
    }
    if (occupancy.next == null) {
      last = occupancy.previous;
    } else {
      occupancy.next.previous = occupancy.previous;
    }
    occupancy.previous = null;
    occupancy.next = null;
    crowdChanged();
  }

  private void crowdChanged() {
    if (!limitsHost) {
      forEachJob(Occupancy::speedChanged);
    }
  }

  /** The part of the CPU that they ask for which its jobs get. */
  double cpuSpeedFactor() {
    return limitsHost || usedCpuMilli <= cpuMilli ? 1 : (double) cpuMilli / (double) usedCpuMilli;
  }
}
