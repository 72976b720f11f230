package io.github.xpusim.internal.core.engine.state;

import io.github.xpusim.internal.core.engine.setup.OnMemoryExhausted;
import io.github.xpusim.internal.core.metrics.JobAttempt;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.JobStatus;
import io.github.xpusim.internal.core.physical.Occupancy;
import io.github.xpusim.internal.core.quota.QuotaCharge;
import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.model.Gang;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Request;
import io.github.xpusim.model.Shares;
import io.github.xpusim.model.Usage;
import io.github.xpusim.spi.Share;
import io.github.xpusim.spi.StartedJob;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** A job on its nodes, and when it is due to end at its present rate. */
public final class RunningJob implements StartedJob, Occupancy.Occupant {
  public static final long NEVER = Long.MAX_VALUE;

  public final Job job;
  public final long sequence;
  public final JobHistory history;
  public final QuotaCharge charge;

  private final List<Placement<?>> placements;

  /** Whether another job may take its place; a pod that a dump keeps where it is stays. */
  public final boolean evictable;

  final double memoryPressure;

  /** Rises in the order that jobs start. */
  public final long serial;

  private final Consumer<RunningJob> onPaceChange;
  private int heapSlot = -1;
  private List<ReservedSlot> slots = List.of();

  private final Occupancy[] occupancies;
  private final long startMs;

  /** Below 1 for a gang that spans domains. */
  private final double splitSpeed;

  private double rate = Double.NaN;
  private double remainingMs;
  private long sinceMs;
  private long finishMs = NEVER;
  private long dueMs = NEVER;
  private boolean rateChanged;
  private boolean released;

  /**
   * What is to run.
   *
   * @param sequence its place in the order of arrival
   */
  public record JobStart(
      Job job, long sequence, JobHistory history, QuotaCharge charge, boolean evictable) {}

  /**
   * Books the job in the allocator's ledger and the physical one, and against its quotas.
   *
   * @param onPaceChange told once that the pace may have changed, until {@link #rate} is next asked
   *     for
   */
  public RunningJob(
      JobStart start,
      List<Placement<?>> placements,
      long serial,
      long nowMs,
      Consumer<RunningJob> onPaceChange) {
    this.job = start.job;
    this.sequence = start.sequence;
    this.history = start.history;
    this.charge = start.charge;
    this.evictable = start.evictable;
    this.placements = placements;
    this.serial = serial;
    this.startMs = nowMs;
    this.sinceMs = nowMs;
    this.remainingMs = (double) history.remainingMs(job);
    this.onPaceChange = onPaceChange;
    Gang gang = job.gang();
    boolean split =
        gang.speedAcross() > 0
            && !job.service()
            && gang.isSplitOver(placements.stream().map(each -> each.host().node).toList());
    splitSpeed = split ? gang.speedAcross() : 1;
    Job onCards = split ? slowed(job, splitSpeed) : job;
    occupancies = new Occupancy[placements.size()];
    double pressure = 0;
    for (int i = 0; i < occupancies.length; i++) {
      Placement<?> placement = placements.get(i);
      placement.commit();
      placement.host().jobsChanged();
      occupancies[i] = placement.occupy(onCards, this);
      pressure = Math.max(pressure, occupancies[i].memoryPressure());
    }
    memoryPressure = pressure;
    charge.add(1);
    speedChanged();
  }

  @Override
  public void speedChanged() {
    if (!rateChanged) {
      rateChanged = true;
      onPaceChange.accept(this);
    }
  }

  /** Its cards wait for the network, which is no use of them. */
  private static Job slowed(Job job, double speed) {
    Usage usage = job.usage();
    int compute =
        usage.compute() != Usage.UNKNOWN
            ? usage.compute()
            : job.request().devices().stream().mapToInt(DeviceRequest::compute).max().orElse(0);
    return compute == 0
        ? job
        : job.toBuilder()
            .usage(
                new Usage((int) Math.round(compute * speed), usage.memory(), usage.memoryIsPeak()))
            .build();
  }

  /** One for each replica. */
  public List<Placement<?>> placements() {
    return placements;
  }

  public Occupancy occupancy(int replica) {
    return occupancies[replica];
  }

  /** Its number in the heap of end times, or -1. */
  public int heapSlot() {
    return heapSlot;
  }

  public void setHeapSlot(int slot) {
    heapSlot = slot;
  }

  /** Its entries in the table of reservations, if the run has one. */
  public List<ReservedSlot> slots() {
    return slots;
  }

  public void setSlots(List<ReservedSlot> entries) {
    slots = entries;
  }

  /** Whether it dies of the memory that its start has exhausted. */
  public boolean runsOutOfMemory(OnMemoryExhausted rule) {
    return memoryPressure > 1
        && switch (rule) {
          case AUTO -> Arrays.stream(occupancies).anyMatch(Occupancy::surelyExhaustsMemory);
          case COUNT -> false;
          case KILL -> true;
        };
  }

  public void release() {
    released = true;
    for (int i = 0; i < occupancies.length; i++) {
      placements.get(i).release();
      placements.get(i).host().jobsChanged();
      occupancies[i].release();
    }
    charge.add(-1);
  }

  /** When its {@code active_for} is over, in which its earlier attempts count; or never. */
  public long idleFromMs() {
    long activeMs = job.lifetime().activeMs();
    return activeMs == Job.FOREVER ? NEVER : startMs + Math.max(0, activeMs - history.ranMs());
  }

  /** From now on it uses no compute, and keeps its booking and its memory. */
  public void idle() {
    for (Occupancy occupancy : occupancies) {
      occupancy.idle();
    }
  }

  /** The progress that it makes now in a unit of time: that of its slowest replica. */
  public double rate(boolean contention) {
    rateChanged = false;
    if (job.service()) {
      return 1;
    }
    double slowest = Double.MAX_VALUE;
    for (Occupancy occupancy : occupancies) {
      slowest = Math.min(slowest, occupancy.speed() * (contention ? occupancy.speedFactor() : 1));
    }
    return slowest * splitSpeed;
  }

  /** Whether it is still on its nodes, and its due time rests on another rate than this. */
  public boolean needs(double newRate) {
    return !released && rate != newRate;
  }

  public void changeRate(double newRate, long nowMs) {
    remainingMs = remainingAt(nowMs);
    sinceMs = nowMs;
    rate = newRate;
    if (job.durationMs() != Job.FOREVER) {
      finishMs = remainingMs <= 0 ? nowMs : after(nowMs, Math.round(remainingMs / rate));
    }
    dueMs = Math.min(finishMs, after(startMs, job.timeLimitMs()));
  }

  private double remainingAt(long nowMs) {
    return nowMs > sinceMs ? remainingMs - (double) (nowMs - sinceMs) * rate : remainingMs;
  }

  public static long after(long timeMs, long millis) {
    return millis > NEVER / 2 ? NEVER : timeMs + millis;
  }

  @Override
  public Job job() {
    return job;
  }

  @Override
  public boolean isEvictable() {
    return evictable;
  }

  @Override
  public boolean isReleased() {
    return released;
  }

  @Override
  public long startMs() {
    return startMs;
  }

  public long dueMs() {
    return dueMs;
  }

  @Override
  public long expectedEndMs() {
    if (job.timeLimitMs() != Job.FOREVER) {
      return after(startMs, job.timeLimitMs());
    }
    return Double.isNaN(rate) ? after(startMs, history.remainingMs(job)) : dueMs;
  }

  /** Whether its time limit comes before its work is done. */
  public boolean overruns() {
    return dueMs < finishMs;
  }

  @Override
  public long cardShares() {
    long sum = 0;
    for (Placement<?> placement : placements) {
      for (Share share : placement.booking().shares()) {
        DeviceModel model = placement.host().node.devices().get(share.device()).model();
        Request request = job.request().on(placement.host().node);
        sum += Math.min(Shares.WHOLE, request.devices().get(share.part()).shareOf(model));
      }
    }
    return sum;
  }

  private long progressAt(long nowMs) {
    return job.durationMs() == Job.FOREVER
        ? 0
        : job.durationMs() - Math.max(0, Math.round(remainingAt(nowMs)));
  }

  /** The progress that an eviction now would throw away. A service has none to lose. */
  public long lossAt(long nowMs, long defaultCheckpointMs) {
    long intervalMs = job.checkpointMs() > 0 ? job.checkpointMs() : defaultCheckpointMs;
    long progressMs = progressAt(nowMs);
    return job.service() ? 0 : intervalMs > 0 ? progressMs % intervalMs : progressMs;
  }

  /** Its history, once it has been evicted now with this much lost. */
  public JobHistory evicted(String reason, long nowMs, long lostMs) {
    return history.after(attempt(nowMs, reason, lostMs), progressAt(nowMs) - lostMs);
  }

  private JobAttempt attempt(long endMs, String eviction, long lostMs) {
    List<JobAttempt.Replica> replicas =
        placements.stream()
            .map(
                placement ->
                    new JobAttempt.Replica(placement.host().node, placement.booking().shares()))
            .toList();
    return new JobAttempt(replicas, startMs, endMs, eviction, lostMs, memoryPressure);
  }

  @Override
  public List<Integer> nodes() {
    return Placement.nodesOf(placements);
  }

  public JobOutcome outcome(JobStatus status, String reason, long endMs) {
    Host host = placements.get(0).host();
    List<Share> shares = occupancies[0].shares();
    boolean plain = history.evictions() == null && placements.size() == 1;
    List<JobAttempt> attempts = plain ? List.of() : history.with(attempt(endMs, "", 0));
    long firstStartMs = plain ? startMs : attempts.get(0).startMs();

    String vendor = shares.isEmpty() ? JobOutcome.NONE : host.vendor;
    JobOutcome.Stay stay =
        new JobOutcome.Stay(host.node, host.position, shares, firstStartMs, endMs, memoryPressure);
    return new JobOutcome(
        sequence, job, status, reason, history.waits(), vendor, host.pool, stay, attempts);
  }
}
