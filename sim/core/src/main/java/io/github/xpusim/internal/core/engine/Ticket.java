package io.github.xpusim.internal.core.engine;

import io.github.xpusim.model.Job;
import io.github.xpusim.spi.QueuePolicy;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A job that has arrived and that some node could take. */
final class Ticket {
  final Job job;
  final long sequence;
  final Shape shape;
  boolean waiting = true;

  /** Its wait so far by cause, kept by the run's {@link Causes}; null until it is found waiting. */
  long @Nullable [] causeMs;

  Ticket(Job job, long sequence, Shape shape) {
    this.job = job;
    this.sequence = sequence;
    this.shape = shape;
  }

  /** The queue's order, made total by arrival. */
  static Comparator<Ticket> order(QueuePolicy queue) {
    Comparator<Job> jobs = queue.order();
    return (a, b) -> {
      int order = jobs.compare(a.job, b.job);
      return order != 0 ? order : Long.compare(a.sequence, b.sequence);
    };
  }
}
