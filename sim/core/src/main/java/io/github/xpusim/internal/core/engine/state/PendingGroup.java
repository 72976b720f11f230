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
  /** The jobs, for as long as they join at the back and leave at the front, as they mostly do. */
  private final ArrayDeque<PendingJob> line = new ArrayDeque<>(1);

  /** The jobs from then on, or once they have been asked for. */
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
    if (sorted == null && (line.isEmpty() || order.compare(line.getLast(), pending) < 0)) {
      line.add(pending);
    } else {
      sorted().add(pending);
    }
    if (head == null || order.compare(pending, head) < 0) {
      head = pending;
    }
    if (byEstimate != null) {
      byEstimate.add(pending);
    }
  }

  public void remove(PendingJob pending) {
    if (sorted == null && pending == head) {
      line.remove();
      head = line.peek();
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
      sorted.addAll(line);
      line.clear();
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
