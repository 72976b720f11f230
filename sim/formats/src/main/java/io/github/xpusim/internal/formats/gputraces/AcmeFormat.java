package io.github.xpusim.internal.formats.gputraces;

import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.TraceFormat;
import java.io.InputStream;
import java.util.function.Consumer;

/**
 * Shanghai AI Lab's Acme trace, published with "Characterization of Large Language Model
 * Development in the Datacenter" (NSDI 2024).
 */
public final class AcmeFormat implements TraceFormat {
  private final JobLog log = new JobLog(name(), "type");

  @Override
  public String name() {
    return "acme";
  }

  @Override
  public String summary() {
    return "The Seren or Kalos job table of Shanghai AI Lab's Acme trace.";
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
            + ": a job's type is its queue, and its run time is end_time - start_time, whatever its"
            + " 'duration' says.");
  }
}
