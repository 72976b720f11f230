package io.github.xpusim.internal.core.engine.state;

import io.github.xpusim.internal.core.index.PendingIndex;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The waiting jobs of one request class. If the first does not fit, none does. */
public final class PendingGroup {
  private final NavigableSet<PendingJob> jobs;
  private @Nullable PendingJob head;
  private @Nullable List<PendingIndex.PendingEntry<PendingJob>> parked;

  /** It is kept only once it has been asked for. */
  private @Nullable EstimateTree byEstimate;

  private final Comparator<PendingJob> order;

  public PendingGroup(Comparator<PendingJob> order) {
    this.order = order;
    jobs = new TreeSet<>(order);
  }

  public void add(PendingJob pending) {
    jobs.add(pending);
    if (head == null || order.compare(pending, head) < 0) {
      head = pending;
    }
    if (byEstimate != null) {
      byEstimate.add(pending);
    }
  }

  public void remove(PendingJob pending) {
    if (pending == head) {
      jobs.pollFirst();
      head = jobs.isEmpty() ? null : jobs.first();
    } else {
      jobs.remove(pending);
    }
    if (byEstimate != null) {
      byEstimate.remove(pending);
    }
  }

  public EstimateTree byEstimate() {
    if (byEstimate == null) {
      byEstimate = new EstimateTree(order);
      jobs.forEach(byEstimate::add);
    }
    return byEstimate;
  }

  public NavigableSet<PendingJob> jobs() {
    return Collections.unmodifiableNavigableSet(jobs);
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
