package io.github.xpusim.internal.core.engine.waitcause;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.engine.queue.WaitingJobs;
import io.github.xpusim.internal.core.engine.state.FitWatcher;
import io.github.xpusim.internal.core.engine.state.Fleet;
import io.github.xpusim.internal.core.engine.state.GangFit;
import io.github.xpusim.internal.core.engine.state.Host;
import io.github.xpusim.internal.core.engine.state.InstantChanges;
import io.github.xpusim.internal.core.engine.state.PendingJob;
import io.github.xpusim.internal.core.engine.state.RequestClass;
import io.github.xpusim.internal.core.metrics.WaitCause;
import io.github.xpusim.internal.core.metrics.WaitsByCause;
import io.github.xpusim.internal.core.quota.QuotaAccount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Only the front of the queue of each set of eligible nodes needs classifying: the jobs that the
 * free total covers, and those that {@link CapacityRule} examines. Covered jobs of one request
 * class share a cause, so the request class keeps a clock for each cause, which a job reads as it
 * enters and leaves the front. The rest share an {@link UncoveredClock}.
 */
final class IndexedWaitCauses implements WaitCauses {

  private static final long[] NO_TIME = new long[WaitCause.COUNT];

  /** The waiting jobs of one set of eligible nodes, split where the free total runs out. */
  private final class EligibleQueue {
    final EligibleNodes eligible;
    final NavigableSet<PendingJob> covered = new TreeSet<>(order);
    final NavigableSet<PendingJob> beyond = new TreeSet<>(order);
    final UncoveredClock uncovered = new UncoveredClock(nowMs);
    long coveredSize;
    int gangClasses;

    /** The clocks of the examined jobs, which are kept watching. */
    private List<CauseClock> examined = List.of();

    /** Whether its jobs, their causes or its totals have changed since it was last examined. */
    boolean stale = true;

    private long nodesStamp;
    private long free;

    EligibleQueue(EligibleNodes eligible) {
      this.eligible = eligible;
    }

    void add(PendingJob pending) {
      stale = true;
      if (isCovered(pending)) {
        cover(pending);
      } else {
        beyond.add(pending);
      }
    }

    void remove(PendingJob pending) {
      stale = true;
      if (isCovered(pending)) {
        uncover(pending);
      } else {
        beyond.remove(pending);
      }
    }

    boolean isCovered(PendingJob pending) {
      return !covered.isEmpty() && order.compare(pending, covered.last()) <= 0;
    }

    void moveBoundary() {
      long stamp = eligible.stamp();
      stale |= stamp != nodesStamp || eligible.jobClass() != null;
      if (!stale) {
        return;
      }
      nodesStamp = stamp;
      free = freeTotals.of(eligible);
      while (coveredSize > free) {
        beyond.add(covered.last());
        uncover(covered.last());
      }
      while (!beyond.isEmpty() && coveredSize + clockOf(beyond.first()).size <= free) {
        cover(requireNonNull(beyond.pollFirst()));
      }
    }

    /** Looks for uncovered jobs that do not wait for capacity, unless there can be none. */
    void examine() {
      if (!stale) {
        return;
      }
      uncovered.reset(nowMs);
      List<CauseClock> before = examined;
      examined = List.of();
      if (!beyond.isEmpty() && free > 0) {
        CapacityRule rule = new CapacityRule(free, idleMargins.of(eligible));
        boolean anyMayFit = gangClasses > 0 || !backlog.knownThatNoneFits();
        if (rule.isHalfIdle() || (anyMayFit && covered.size() < CapacityRule.EXAMINED)) {
          walk(rule);
        }
      }
      before.forEach(CauseClock::release);
      stale = false;
    }

    private void walk(CapacityRule rule) {
      examined = new ArrayList<>();
      for (Iterator<PendingJob> jobs = covered.iterator();
          jobs.hasNext() && rule.examinesNext(); ) {
        CauseClock clock = clockOf(jobs.next());
        rule.next(clock.size, clock.overQuota, clock.cause);
      }
      for (Iterator<PendingJob> jobs = beyond.iterator(); jobs.hasNext() && rule.examinesNext(); ) {
        PendingJob pending = jobs.next();
        CauseClock clock = clockOf(pending);
        if (clock.size <= free) {
          clock.retain();
          examined.add(clock);
        }
        WaitCause cause = rule.next(clock.size, clock.overQuota, clock.cause);
        if (cause != WaitCause.QUOTA) {
          uncovered.except(pending, cause);
        }
      }
      uncovered.share(rule.ofTheRest());
    }

    private void cover(PendingJob pending) {
      CauseClock clock = clockOf(pending);
      covered.add(pending);
      coveredSize += clock.size;
      clock.readInto(pending, -1);
      clock.retain();
    }

    private void uncover(PendingJob pending) {
      CauseClock clock = clockOf(pending);
      covered.remove(pending);
      coveredSize -= clock.size;
      clock.readInto(pending, 1);
      clock.release();
    }
  }

  /** The time that one request class has spent under each cause, as covered and as uncovered. */
  private final class CauseClock {
    final RequestClass requestClass;
    final EligibleQueue queue;
    final long size;

    /** Its time under each cause, since one of its jobs was first covered. */
    private long @Nullable [] coveredMs;

    /**
     * Its time as uncovered is that of its queue's {@link UncoveredClock}, and stands still while
     * it is over quota. This is that time while it stands still, and otherwise how far it lags.
     */
    private long[] uncoveredMark = NO_TIME;

    /** How many covered or examined jobs need its cause. */
    private int users;

    private int waiting;

    /** Unlike the other causes, a quota holds covered and uncovered jobs alike. */
    private long quotaMs;

    private boolean overQuota;
    private boolean provisioning;
    private WaitCause cause = WaitCause.FRAGMENTATION;
    private long sinceMs = nowMs;
    private FitWatcher.@Nullable WatchedClass fit;
    private FitWatcher.@Nullable WatchedClass room;

    CauseClock(RequestClass requestClass) {
      this.requestClass = requestClass;
      this.queue = queues.computeIfAbsent(EligibleNodes.of(requestClass), EligibleQueue::new);
      this.size = queue.eligible.sizeOf(requestClass);
      this.overQuota = requestClass.isOverQuota();

      queue.gangClasses += requestClass.isGang() ? 1 : 0;
      for (QuotaAccount account : requestClass.accounts()) {
        byAccount.computeIfAbsent(account, unused -> new LinkedHashSet<>()).add(this);
      }
    }

    void join(PendingJob pending) {
      waiting++;
      readAsUncovered(pending, -1);
    }

    void part(PendingJob pending) {
      readAsUncovered(pending, 1);
      if (--waiting == 0) {
        queue.gangClasses -= requestClass.isGang() ? 1 : 0;
        clocks.remove(requestClass);
        for (QuotaAccount account : requestClass.accounts()) {
          requireNonNull(byAccount.get(account)).remove(this);
        }
      }
    }

    /**
     * What its namespace, queue or user holds has changed. A namespace changes every node's answer.
     */
    void review() {
      if (requestClass.isOverQuota() != overQuota) {
        tick();
        long[] reading = queue.uncovered.readAt(nowMs);
        long[] mark = uncoveredMark;
        uncoveredMark = new long[mark.length];
        Arrays.setAll(uncoveredMark, i -> reading[i] - mark[i]);
        overQuota = !overQuota;
        queue.stale = true;
      }
      if (users > 0 && requestClass.hasNamespaceQuota()) {
        watch();
      }
    }

    void retain() {
      if (users++ == 0) {
        watch();
      }
    }

    void release() {
      if (--users == 0) {
        cancel();
      }
    }

    void watch() {
      cancel();
      watched.add(this);
      provisioning = fleet.isProvisioning(requestClass);
      if (requestClass.isGang()) {
        gangs.add(this);
      } else {
        fit = jobsMayFit ? fits.watch(requestClass, this::classify) : null;
        room = rooms.watch(requestClass, this::classify);
      }
      classify();
    }

    void nodesCameOrWent() {
      provisioning = fleet.isProvisioning(requestClass);
      classify();
    }

    void cancel() {
      watched.remove(this);
      gangs.remove(this);
      if (fit != null) {
        fit.cancel();
      }
      if (room != null) {
        room.cancel();
      }
    }

    private void readAsUncovered(PendingJob pending, int sign) {
      tick();
      long[] causeMs = requireNonNull(pending.causeMs());
      causeMs[WaitCauses.slot(WaitCause.QUOTA)] += sign * quotaMs;
      addUncovered(causeMs, sign);
    }

    private void addUncovered(long[] causeMs, int sign) {
      long[] reading = queue.uncovered.readAt(nowMs);
      for (int i = 0; i < causeMs.length; i++) {
        causeMs[i] += sign * (overQuota ? uncoveredMark[i] : reading[i] - uncoveredMark[i]);
      }
    }

    /** What being covered changes in a job's times. */
    void readInto(PendingJob pending, int sign) {
      tick();
      long[] causeMs = requireNonNull(pending.causeMs());
      coveredMs = coveredMs != null ? coveredMs : new long[WaitCause.COUNT];
      for (int i = 0; i < causeMs.length; i++) {
        causeMs[i] += sign * coveredMs[i];
      }
      addUncovered(causeMs, -sign);
    }

    private void classify() {
      WaitCause now =
          requestClass.isGang()
              ? WaitCauses.ofCovered(
                  gangFit.fits(requestClass), provisioning, gangFit.hasPhysicalRoom(requestClass))
              : WaitCauses.ofCovered(
                  fit != null && fit.answer(), provisioning, room != null && room.answer());
      if (now != cause) {
        tick();
        cause = now;
        queue.stale = true;
      }
    }

    private void tick() {
      if (overQuota) {
        quotaMs += nowMs - sinceMs;
      } else if (coveredMs != null) {
        coveredMs[WaitCauses.slot(cause)] += nowMs - sinceMs;
      }
      sinceMs = nowMs;
    }
  }

  private final Fleet fleet;
  private final GangFit gangFit;
  private final WaitingJobs backlog;
  private final Comparator<PendingJob> order;
  private final FreeTotals freeTotals;
  private final FreeTotals idleMargins;
  private final FitWatcher fits;
  private final FitWatcher rooms;
  private final Map<EligibleNodes, EligibleQueue> queues = new LinkedHashMap<>();
  private final Map<RequestClass, CauseClock> clocks = new HashMap<>();
  private final Map<QuotaAccount, Set<CauseClock>> byAccount = new HashMap<>();

  /** The clocks that have users, and those of them that no one node can answer for. */
  private final Set<CauseClock> watched = new LinkedHashSet<>();

  private final Set<CauseClock> gangs = new LinkedHashSet<>();

  /** False for as long as every pass has started all that fits, which spares asking. */
  private boolean jobsMayFit;

  private long nowMs;

  IndexedWaitCauses(Fleet fleet, WaitingJobs backlog) {
    this.fleet = fleet;
    this.gangFit = new GangFit(fleet);
    this.backlog = backlog;
    this.order = backlog.order;
    this.freeTotals = new FreeTotals(fleet, LimitingResource::freeOn);
    this.idleMargins = new FreeTotals(fleet, LimitingResource::idleMarginOn);
    this.fits = new FitWatcher(fleet, FitWatcher.FitTest.FITS);
    this.rooms = new FitWatcher(fleet, FitWatcher.FitTest.HAS_PHYSICAL_ROOM);
  }

  @Override
  public void update(long timeMs, InstantChanges changes) {
    nowMs = timeMs;
    for (int i = 0; i < changes.hosts().size(); i++) {
      freeTotals.changed(changes.hosts().get(i));
      idleMargins.changed(changes.hosts().get(i));
    }
    if (changes.newJobs().isEmpty() && clocks.isEmpty()) {
      return;
    }
    if (!jobsMayFit && !backlog.knownThatNoneFits()) {
      jobsMayFit = true;
      List.copyOf(watched).forEach(CauseClock::watch);
    }
    changes
        .accounts()
        .forEach(account -> byAccount.getOrDefault(account, Set.of()).forEach(CauseClock::review));
    for (PendingJob pending : changes.newJobs()) {
      if (pending.causeMs() == null) {
        pending.beginCauses();
        CauseClock clock = clocks.computeIfAbsent(pending.requestClass, CauseClock::new);
        clock.join(pending);
        clock.queue.add(pending);
      }
    }
    queues.values().forEach(EligibleQueue::moveBoundary);
    for (Host host : changes.hosts()) {
      fits.hostChanged(host);
      rooms.hostChanged(host);
    }
    if (changes.stateChanged()) {
      watched.forEach(CauseClock::nodesCameOrWent);
    } else if (!changes.hosts().isEmpty()) {
      gangs.forEach(CauseClock::classify);
    }
    queues.values().forEach(EligibleQueue::examine);
  }

  @Override
  public WaitCause causeOf(PendingJob pending) {
    CauseClock clock = clockOf(pending);
    if (clock.overQuota) {
      return WaitCause.QUOTA;
    }
    return clock.queue.isCovered(pending) ? clock.cause : clock.queue.uncovered.causeOf(pending);
  }

  @Override
  public WaitsByCause leave(PendingJob pending, long timeMs) {
    long[] causeMs = pending.causeMs();
    if (causeMs == null) {
      return WaitsByCause.NONE;
    }
    nowMs = timeMs;
    CauseClock clock = clockOf(pending);
    clock.queue.remove(pending);
    clock.part(pending);
    if (clock.queue.covered.isEmpty() && clock.queue.beyond.isEmpty()) {
      queues.remove(clock.queue.eligible);
      clock.queue.examine();
    }
    return new WaitsByCause(causeMs);
  }

  private CauseClock clockOf(PendingJob pending) {
    return requireNonNull(clocks.get(pending.requestClass));
  }
}
