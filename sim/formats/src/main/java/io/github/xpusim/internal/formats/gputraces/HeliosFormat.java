package io.github.xpusim.internal.formats.gputraces;

import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.TraceFormat;
import java.io.InputStream;
import java.util.function.Consumer;

/**
 * SenseTime's Helios trace, published with "Characterization and Prediction of Deep Learning
 * Workloads in Large-Scale GPU Datacenters" (SC 2021).
 */
public final class HeliosFormat implements TraceFormat {
  private final JobLog log = new JobLog(name(), "vc");

  @Override
  public String name() {
    return "helios";
  }

  @Override
  public String summary() {
    return "A cluster_log.csv of SenseTime's Helios trace.";
  }

  @Override
  public boolean recognises(InputStream head) {
    return log.recognises(head);
  }

  @Override
  public void read(InputStream in, String fileName, Consumer<Row> rows, Notes notes) {
    log.read(in, fileName, rows, notes);
    notes.inform(
        fileName
            + ": each virtual cluster is a queue. In production a job ran only on its own, so pooled"
            + " cards will not give the recorded waits.");
  }
}
