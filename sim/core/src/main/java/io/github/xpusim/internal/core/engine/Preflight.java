package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.metrics.RunFigures;
import io.github.xpusim.internal.core.metrics.UnservedTally;
import io.github.xpusim.model.Job;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What can be said of a workload on a cluster without simulating it.
 *
 * @param hopeless the jobs that could never run, by reason
 * @param cautions for each surprise of production, the jobs that meet it
 */
public record Preflight(List<RunFigures.Unserved> hopeless, Map<String, Long> cautions) {

  /** Tries each job on the empty cluster. */
  public static Preflight of(
      RunSetup setup, WorkloadProfile profile, Supplier<@Nullable Job> source) {
    Fleet fleet = new Fleet(setup.site(), profile.selectorKeys(), setup.supply());
    Shapes shapes = new Shapes(fleet, setup);
    Diagnosis diagnosis = new Diagnosis(profile.jobs(), profile.isBurst());
    UnservedTally hopeless = new UnservedTally();

    for (Job job = source.get(); job != null; job = source.get()) {
      Shape shape = shapes.of(job);
      diagnosis.arrived(shape, 0);
      String id = job.id();
      Hopeless.of(job, shape, fleet).ifPresent(why -> hopeless.add(why.status(), why.reason(), id));
    }
    return new Preflight(hopeless.commonestFirst(), diagnosis.cautions());
  }
}
