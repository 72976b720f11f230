package io.github.xpusim.internal.formats.workload;

import io.github.xpusim.internal.core.text.NoteBook;
import io.github.xpusim.internal.formats.trace.JobStream;
import java.time.Instant;
import java.util.List;

/** The jobs of a run. All have been checked, so reading them raises no input error. */
public interface Workload extends AutoCloseable {
  /**
   * The jobs by submit, with ties in the order of the sources and then of their files. Any number
   * of streams may be open, in any threads.
   */
  JobStream open();

  /** The calendar at time 0. */
  Instant start();

  List<NoteBook.Note> notes();

  /** Deletes its temporary files. */
  @Override
  void close();
}
