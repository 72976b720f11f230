package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.index.RecentlyMet;
import io.github.xpusim.internal.core.quota.Allowance;
import io.github.xpusim.internal.core.quota.Allowances;
import io.github.xpusim.internal.core.quota.Charge;
import io.github.xpusim.internal.core.quota.Quotas;
import io.github.xpusim.internal.core.supply.Supply;
import io.github.xpusim.model.Gang;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Request;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Interns what jobs ask for. A trace can have a new request in every row, so those that no job
 * waits with are forgotten.
 */
final class Shapes {
  private static final int KEPT_IDLE = 4096;

  private final Fleet fleet;
  private final Allowances allowances;
  private final Supply.Plan supply;
  private final boolean leases;
  private final Map<Shape.Key, Shape> known = new HashMap<>();
  private final RecentlyMet<Request, Shape> plain =
      new RecentlyMet<>(request -> of(new Shape.Key(request, Gang.SINGLE, null, List.of())));
  private int purgeAt = KEPT_IDLE;

  /** Without quotas or leased machines. */
  Shapes(Fleet fleet) {
    this(fleet, Supply.Plan.FIXED);
  }

  /** The same, heeding the supply's refusals. */
  Shapes(Fleet fleet, Supply.Plan supply) {
    this(fleet, Quotas.NONE, supply, false);
  }

  Shapes(Fleet fleet, RunSetup setup) {
    this(fleet, setup.quotas(), setup.supply(), setup.supply().leases());
  }

  private Shapes(Fleet fleet, Quotas quotas, Supply.Plan supply, boolean leases) {
    this.fleet = fleet;
    this.allowances = new Allowances(quotas);
    this.supply = supply;
    this.leases = leases;
  }

  Shape of(Job job) {
    List<Allowance> limits = allowances.of(job);
    if (!leases && limits.isEmpty() && job.gang().replicas() == 1) {
      return plain.get(job.request());
    }
    JobClass jobClass = leases ? new JobClass(job.user(), job.request().vm().type()) : null;
    return of(new Shape.Key(job.request(), job.gang(), jobClass, limits));
  }

  private Shape of(Shape.Key key) {
    Shape shape = known.get(key);
    if (shape == null) {
      if (known.size() >= purgeAt) {
        known.values().removeIf(idle -> idle.line == null);
        plain.clear();
        purgeAt = 2 * known.size() + KEPT_IDLE;
      }
      shape = new Shape(key, fleet, supply);
      known.put(key, shape);
    }
    return shape;
  }

  /** What a pod that is already running counts against the scenario's quotas. */
  Charge chargeOf(Job job) {
    return allowances.of(job).isEmpty() ? Charge.NONE : of(job).charge;
  }
}
