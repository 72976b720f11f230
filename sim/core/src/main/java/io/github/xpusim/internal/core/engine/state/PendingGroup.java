package io.github.xpusim.internal.core.engine.state;

import io.github.xpusim.internal.core.index.PendingIndex;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The waiting jobs of one request class. If the first does not fit, none does. */
public final class PendingGroup {
  /** The jobs behind the head, while they join at the back and leave at the front, as most do. */
  private @Nullable ArrayDeque<PendingJob> line;

  /** All the jobs from then on, or once they have been asked for. */
  private @Nullable NavigableSet<PendingJob> sorted;

  private @Nullable PendingJob head;
  private @Nullable List<PendingIndex.PendingEntry<PendingJob>> parked;

  /** It is kept only once it has been asked for. */
  private @Nullable EstimateTree byEstimate;

  private final Comparator<PendingJob> order;

  public PendingGroup(Comparator<PendingJob> order) {
    this.order = order;
  }

  public void add(PendingJob pending) {
    if (sorted != null
        || (head != null
            && order.compare(line == null || line.isEmpty() ? head : line.getLast(), pending)
                > 0)) {
      sorted().add(pending);
      head = sorted().first();
    } else if (head == null) {
      head = pending;
    } else {
      line = line != null ? line : new ArrayDeque<>();
      line.add(pending);
    }
    if (byEstimate != null) {
      byEstimate.add(pending);
    }
  }

  public void remove(PendingJob pending) {
    if (sorted == null && pending == head) {
      head = line == null ? null : line.poll();
    } else {
      sorted().remove(pending);
      head = pending != head ? head : sorted().isEmpty() ? null : sorted().first();
    }
    if (byEstimate != null) {
      byEstimate.remove(pending);
    }
  }

  public EstimateTree byEstimate() {
    if (byEstimate == null) {
      byEstimate = new EstimateTree(order);
      sorted().forEach(byEstimate::add);
    }
    return byEstimate;
  }

  public NavigableSet<PendingJob> jobs() {
    return Collections.unmodifiableNavigableSet(sorted());
  }

  private NavigableSet<PendingJob> sorted() {
    if (sorted == null) {
      sorted = new TreeSet<>(order);
      if (head != null) {
        sorted.add(head);
      }
      if (line != null) {
        sorted.addAll(line);
        line = null;
      }
    }
    return sorted;
  }

  public @Nullable PendingJob head() {
    return head;
  }

  /** Its index entry for each group of nodes, while it is known to fit nowhere. Otherwise null. */
  public @Nullable List<PendingIndex.PendingEntry<PendingJob>> parked() {
    return parked;
  }

  public void setParked(@Nullable List<PendingIndex.PendingEntry<PendingJob>> entries) {
    parked = entries;
  }
}
