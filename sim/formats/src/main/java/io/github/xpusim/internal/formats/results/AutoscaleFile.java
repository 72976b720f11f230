package io.github.xpusim.internal.formats.results;

import io.github.xpusim.internal.core.lifecycle.AutoscaleLog;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a run's evaluations as they happen, so that a year of them takes no memory. A run without
 * any has no file.
 */
public final class AutoscaleFile implements Consumer<AutoscaleLog.AutoscaleEvaluation>, Closeable {
  private static final List<String> COLUMNS =
      List.of(
          "time_s", "pool", "target_dedicated", "target_low_priority", "error", "nodes", "waiting");

  private final @Nullable Path folder;
  private final CsvRows row = new CsvRows();
  private @Nullable OutputStream out;

  /** Takes the run's folder; without one, it writes nothing. */
  public AutoscaleFile(@Nullable Path folder) {
    this.folder = folder;
  }

  @Override
  public void accept(AutoscaleLog.AutoscaleEvaluation evaluation) {
    if (folder == null) {
      return;
    }
    try {
      if (out == null) {
        out = row.open(folder.resolve(ResultFiles.AUTOSCALE), COLUMNS);
      }
      row.seconds(evaluation.timeMs());
      row.text(evaluation.pool());
      row.count(evaluation.targetDedicated());
      row.count(evaluation.targetLowPriority());
      row.text(evaluation.error());
      row.count(evaluation.nodes());
      row.count(evaluation.waiting());
      row.endRow();
      row.bytes().drainTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    if (out != null) {
      out.close();
    }
  }
}
