package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.physical.NodeState;
import io.github.xpusim.internal.core.quota.Charge;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Totals;
import java.util.ArrayList;
import java.util.List;

/**
 * Changes to the cluster that are only tried. They bear on searches as real ones do, and closing
 * the trial undoes them exactly, so nothing else needs to hear of them.
 */
final class Trial implements AutoCloseable {
  private final List<Runnable> undo = new ArrayList<>();

  /** Places one replica of a job of this shape. */
  void add(Placement<?> placement, Shape shape) {
    save(placement);
    placement.commit();
    useHost(placement.host(), shape.request, 1);
    if (shape.gang.distinctNodes()) {
      setState(placement.host(), NodeState.DRAINING);
    }
  }

  /** Takes a running job off its nodes and out of its quotas. */
  void lift(Execution execution) {
    for (Placement<?> placement : execution.placements) {
      save(placement);
      placement.release();
      useHost(placement.host(), execution.job.request(), -1);
    }
    charge(execution.charge, -1);
  }

  void charge(Charge charge, int sign) {
    charge.add(sign);
    undo.add(() -> charge.add(-sign));
  }

  void setState(Host host, NodeState state) {
    NodeState before = host.physical.state();
    undo.add(host.group.save(host));
    undo.add(() -> host.physical.setState(before));
    host.physical.setState(state);
    host.group.touch(host);
  }

  private void useHost(Host host, Request request, int sign) {
    host.physical.useHost(request, sign);
    undo.add(() -> host.physical.useHost(request, -sign));
  }

  private void save(Placement<?> placement) {
    undo.add(placement.group().save(placement.host()));
    Namespace namespace = placement.namespace();
    if (namespace != null) {
      Totals used = namespace.used;
      undo.add(() -> namespace.used = used);
    }
  }

  @Override
  public void close() {
    while (!undo.isEmpty()) {
      undo.remove(undo.size() - 1).run();
    }
  }
}
