package io.github.xpusim.internal.core.engine.state;

import io.github.xpusim.internal.core.index.FreeCapacity;
import io.github.xpusim.internal.core.index.MinimumRequest;
import io.github.xpusim.internal.core.index.NodeTree;
import io.github.xpusim.internal.core.index.PendingIndex;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Knows, for each watched request class, whether any host passes a test for it. A class that has
 * such a host remembers it, and searches again only when that host changes. The other classes wait
 * in an index, which is searched whenever a host changes.
 */
public final class FitWatcher {

  /** A test of a request class on a host, and the index that skips hosts which cannot pass it. */
  public enum FitTest {
    FITS,
    HAS_PHYSICAL_ROOM;

    public boolean ask(RequestClass requestClass, Host host) {
      GroupCandidate<?> candidate = requestClass.on(host);
      return candidate != null && ask(candidate, host);
    }

    boolean ask(GroupCandidate<?> candidate, Host host) {
      return this == FITS ? candidate.tryOn(host) != null : candidate.hasPhysicalRoom(host);
    }

    GangFit.ReplicaBatch batch(GroupCandidate<?> candidate, Host host, int most) {
      return this == FITS ? candidate.batchOn(host, most) : candidate.physicalBatchOn(host, most);
    }

    MinimumRequest minimum(GroupCandidate<?> candidate) {
      return this == FITS ? candidate.minimum : candidate.physicalMinimum();
    }

    NodeTree<Host> tree(GroupCandidate<?> candidate) {
      return this == FITS ? candidate.tree() : candidate.group.physicalTree();
    }

    void describe(Host host, FreeCapacity free) {
      if (this == FITS) {
        host.group.describe(host, free);
      } else {
        host.describePhysical(free);
      }
    }
  }

  /** The current answer for one request class. */
  public final class WatchedClass {
    private final RequestClass requestClass;
    private final Runnable onChange;
    private final List<PendingIndex.PendingEntry<WatchedClass>> entries = new ArrayList<>(1);
    private @Nullable Host witness;

    private WatchedClass(RequestClass requestClass, Runnable onChange) {
      this.requestClass = requestClass;
      this.onChange = onChange;
    }

    public boolean answer() {
      return witness != null;
    }

    public void cancel() {
      if (witness != null) {
        byFittingHost.get(witness.position).remove(this);
        witness = null;
      }
      for (int i = 0; i < entries.size(); i++) {
        withoutHost.get(requestClass.candidates().get(i).group.id).remove(entries.get(i));
      }
      entries.clear();
    }

    private void settleOn(@Nullable Host host) {
      cancel();
      witness = host;
      if (host != null) {
        byFittingHost.get(host.position).add(this);
        return;
      }
      for (GroupCandidate<?> candidate : requestClass.candidates()) {
        entries.add(withoutHost.get(candidate.group.id).add(test.minimum(candidate), this));
      }
    }
  }

  private final FitTest test;
  private final List<Set<WatchedClass>> byFittingHost = new ArrayList<>();
  private final List<PendingIndex<WatchedClass>> withoutHost = new ArrayList<>();
  private final FreeCapacity free = new FreeCapacity();
  private final List<WatchedClass> affected = new ArrayList<>();

  /** The last host that became empty. It passes most tests, and spares an update of the index. */
  private @Nullable Host emptied;

  public FitWatcher(Fleet fleet, FitTest test) {
    this.test = test;
    fleet.hosts().forEach(host -> byFittingHost.add(new LinkedHashSet<>()));
    fleet.groups().forEach(group -> withoutHost.add(PendingIndex.unordered()));
  }

  /** Starts to watch a request class; {@code onChange} is called when the answer changes. */
  public WatchedClass watch(RequestClass requestClass, Runnable onChange) {
    WatchedClass watched = new WatchedClass(requestClass, onChange);
    watched.settleOn(find(requestClass));
    return watched;
  }

  public void hostChanged(Host host) {
    if (host.physical.isEmpty()) {
      emptied = host;
    }
    Set<WatchedClass> relying = byFittingHost.get(host.position);
    if (!relying.isEmpty()) {
      for (WatchedClass watched : List.copyOf(relying)) {
        if (!test.ask(watched.requestClass, host)) {
          watched.settleOn(find(watched.requestClass));
          watched.onChange.run();
        }
      }
    }
    PendingIndex<WatchedClass> hopeful = withoutHost.get(host.group.id);
    if (!hopeful.isEmpty()) {
      test.describe(host, free);
      affected.clear();
      hopeful.collect(free, affected);
      for (WatchedClass watched : affected) {
        if (test.ask(watched.requestClass, host)) {
          watched.settleOn(host);
          watched.onChange.run();
        }
      }
    }
  }

  private @Nullable Host find(RequestClass requestClass) {
    if (emptied != null && test.ask(requestClass, emptied)) {
      return emptied;
    }
    for (GroupCandidate<?> candidate : requestClass.candidates()) {
      NodeTree<Host> tree = test.tree(candidate);
      MinimumRequest minimum = test.minimum(candidate);
      for (int at = tree.first(minimum); at != NodeTree.NONE; at = tree.after(at, minimum)) {
        if (test.ask(requestClass, tree.node(at))) {
          return tree.node(at);
        }
      }
    }
    return null;
  }
}
