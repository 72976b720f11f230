package io.github.xpusim.internal.core.engine;

import io.github.xpusim.model.Job;
import io.github.xpusim.spi.QueuePolicy;
import java.util.Comparator;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A job that has arrived and that some node could take. An evicted job gets a new one. */
final class Ticket {
  final Job job;
  final long sequence;
  final Shape shape;
  Past past = Past.NONE;
  boolean waiting = true;

  /** What its queue makes of it, once it has joined. */
  long rank;

  /** When its present spell in the queue began. */
  long sinceMs;

  /** That spell by cause, kept by the run's {@link Causes}; null until it is found waiting. */
  long @Nullable [] causeMs;

  /** Its owner's place under fair share. */
  Standings.@Nullable Standing standing;

  Calendar.@Nullable Reservation reservation;

  /** The count of the cluster's changes when no evictions would last have made room for it. */
  long foundNoVictimsAt = -1;

  Ticket(Job job, long sequence, Shape shape) {
    this.job = job;
    this.sequence = sequence;
    this.shape = shape;
  }

  /** How long a scheduler takes it to need its nodes. */
  long estimateMs() {
    return job.timeLimitMs() != Job.FOREVER ? job.timeLimitMs() : past.remainingMs(job);
  }

  /** A number that never falls along {@link #order}, and where it can, tells all tickets apart. */
  static ToLongFunction<Ticket> key(QueuePolicy queue) {
    if (queue.tieBreak().isPresent() || queue.fairShare().isPresent()) {
      return ticket -> ticket.rank;
    }
    // The rank goes in the high half and the arrival in the low, as far as each fits.
    return ticket -> {
      long rank = Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, ticket.rank));
      boolean exact = rank != Integer.MIN_VALUE && rank != Integer.MAX_VALUE;
      return (rank << Integer.SIZE) + (exact ? Math.min(Integer.MAX_VALUE, ticket.sequence) : 0);
    };
  }

  /** The queue's order, made total by arrival. */
  static Comparator<Ticket> order(QueuePolicy queue) {
    Comparator<Job> tieBreak = queue.tieBreak().orElse(null);
    return (a, b) -> {
      int order = Long.compare(a.rank, b.rank);
      if (order == 0 && a.standing != null && b.standing != null) {
        order = Double.compare(a.standing.rank, b.standing.rank);
      }
      if (order == 0 && tieBreak != null) {
        order = tieBreak.compare(a.job, b.job);
      }
      return order != 0 ? order : Long.compare(a.sequence, b.sequence);
    };
  }
}
