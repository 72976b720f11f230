package io.github.xpusim.internal.core.engine;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.model.Job;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The jobs still to arrive: the residents that are placed anew, then the workload's. */
final class Arrivals {
  private final Shapes shapes;
  private final Iterator<Job> moving;
  private final Supplier<@Nullable Job> source;
  private @Nullable Job next;
  private long sequence;

  Arrivals(Shapes shapes, long firstSequence, List<Job> moving, Supplier<@Nullable Job> source) {
    this.shapes = shapes;
    this.sequence = firstSequence;
    this.moving = moving.iterator();
    this.source = source;
    this.next = read();
  }

  long nextMs() {
    return next == null ? Execution.NEVER : next.submitMs();
  }

  Ticket take() {
    Job job = requireNonNull(next);
    next = read();
    return new Ticket(job, sequence++, shapes.of(job));
  }

  private @Nullable Job read() {
    return moving.hasNext() ? moving.next() : source.get();
  }
}
