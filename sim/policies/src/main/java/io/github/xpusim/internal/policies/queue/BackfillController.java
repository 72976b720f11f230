package io.github.xpusim.internal.policies.queue;

import io.github.xpusim.spi.JobFit;
import io.github.xpusim.spi.JobQueue;
import io.github.xpusim.spi.QueueEvents;
import io.github.xpusim.spi.Reservations;
import io.github.xpusim.spi.StartedJob;
import io.github.xpusim.spi.WaitingJob;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * What the backfilling queues share. They take an instant's events one by one: first the arrivals,
 * then the ends in the order that the jobs started. A job that reaches its estimate leaves its
 * nodes before all of them.
 */
abstract class BackfillController extends OrderedController {
  /**
   * The next job to try of some that are alike.
   *
   * @param refusedMs the shortest estimate refused among them, or -1
   * @param fittedAt the count of {@link #moves} when they last fitted, reservations aside
   */
  private record NextTry(WaitingJob job, long refusedMs, long fittedAt) {}

  final Reservations reservations;

  BackfillController(JobQueue queue, BackfillSettings settings) {
    super(queue, settings);
    reservations = queue.reservations();
  }

  /** A job has arrived. */
  abstract void arrived();

  /** A job has ended, nodes have come or gone, or the order has changed. */
  abstract void freed();

  @Override
  public final void takeEvents(QueueEvents events) {
    List<StartedJob> ending = events.ending();
    for (StartedJob job : ending) {
      if (job.expectedEndMs() <= queue.nowMs()) {
        events.end(job);
      }
    }
    boolean reordered = reviseOrder();
    if (reordered) {
      reordered();
    }
    if (events.changeNodes() || reordered) {
      freed();
    }
    while (events.admitNext()) {
      arrived();
    }
    for (StartedJob job : ending) {
      events.end(job);
      freed();
    }
  }

  /** The order has changed, which has cancelled all reservations. */
  void reordered() {}

  /** Goes once through the jobs in order, and starts each that fits now and delays no other. */
  final void backfill() {
    List<WaitingJob> heads = queue.headsThatFit();
    if (!anyMayBackfill(heads)) {
      return;
    }
    Comparator<WaitingJob> inQueue = queue.order();
    PriorityQueue<NextTry> tries = new PriorityQueue<>((a, b) -> inQueue.compare(a.job, b.job));
    heads.forEach(head -> tries.add(new NextTry(head, -1, moves())));
    for (NextTry next = tries.poll(); next != null; next = tries.poll()) {
      long movesBefore = moves();
      NextTry following = tryJob(next);
      if (following != null) {
        tries.add(following);
      }
      if (moves() != movesBefore
          && tries.stream().noneMatch(left -> reservations.mayBackfillAlike(left.job))) {
        return;
      }
    }
  }

  private boolean anyMayBackfill(List<WaitingJob> heads) {
    for (int i = 0; i < heads.size(); i++) {
      if (reservations.mayBackfillAlike(heads.get(i))) {
        return true;
      }
    }
    return false;
  }

  /** Starts the job if it can, and gives the next like it that is worth a try. */
  private @Nullable NextTry tryJob(NextTry next) {
    long refusedMs = next.refusedMs;
    long fittedAt = next.fittedAt;
    long startMs = reservations.startMs(next.job);
    boolean reserved = startMs != JobQueue.NEVER && startMs > queue.nowMs();
    if (!reserved && !startIfFits(next.job)) {
      if (fittedAt != moves() && !reservations.fitsUnreserved(next.job)) {
        return null;
      }
      fittedAt = moves();
      refusedMs = next.job.estimateMs();
    }
    WaitingJob alike;
    if (refusedMs < 0) {
      Iterator<WaitingJob> behind = queue.alikeBehind(next.job).iterator();
      alike = behind.hasNext() ? behind.next() : null;
    } else {
      // If a job was refused, so is one like it that would stay as long or longer.
      alike = queue.nextShorterAlike(next.job, refusedMs);
    }
    return alike == null ? null : new NextTry(alike, refusedMs, fittedAt);
  }

  /** Cancels the job's reservation, and starts it if it fits. */
  final boolean startIfFits(WaitingJob job) {
    reservations.cancel(job);
    JobFit fit = queue.find(job);
    if (fit != null) {
      queue.start(fit);
    }
    return fit != null;
  }
}
