package io.github.xpusim.internal.formats.trace;

import io.github.xpusim.model.Job;
import org.jspecify.annotations.Nullable;

/** One pass over a workload's jobs, in order of submit. */
public interface JobStream extends AutoCloseable {
  /** The next job, or null after the last. */
  @Nullable Job next();

  @Override
  void close();
}
