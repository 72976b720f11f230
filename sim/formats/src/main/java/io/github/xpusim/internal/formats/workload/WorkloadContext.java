package io.github.xpusim.internal.formats.workload;

import io.github.xpusim.internal.formats.io.InputFiles;
import io.github.xpusim.internal.formats.ondemand.OnDemandSpec;
import io.github.xpusim.internal.formats.ondemand.Portal;
import io.github.xpusim.internal.formats.slurm.Partitions;
import io.github.xpusim.internal.formats.trace.RequestReader;
import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.Node;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.PodDialect;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a workload needs to know of the rest of its scenario.
 *
 * @param start the calendar at time 0; null if the scenario gives none
 * @param zone that of dates which give none, and of the generator's rhythm
 * @param cluster the scenario's own, before any sweep, which {@code target_load} is relative to
 * @param knownModels the catalogue and the cluster's own cards
 * @param dialects in order of preference
 */
public record WorkloadContext(
    InputFiles files,
    @Nullable Instant start,
    ZoneId zone,
    List<Node> cluster,
    List<DeviceModel> knownModels,
    List<PodDialect> dialects,
    Partitions partitions) {
  /** For a cluster without partitions, or jobs that have been held to theirs already. */
  public WorkloadContext(
      InputFiles files,
      @Nullable Instant start,
      ZoneId zone,
      List<Node> cluster,
      List<DeviceModel> knownModels,
      List<PodDialect> dialects) {
    this(files, start, zone, cluster, knownModels, dialects, Partitions.NONE);
  }

  /** Reads the form that a source names. */
  public Portal portal(OnDemandSpec spec, Notes notes) {
    return new Portal(spec, files, cluster, new RequestReader(knownModels, dialects), notes);
  }
}
