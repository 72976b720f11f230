package io.github.xpusim.internal.policies.queue;

import io.github.xpusim.model.Job;
import io.github.xpusim.spi.NoSettings;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.QueuePolicy;
import io.github.xpusim.spi.QueueType;
import java.util.Comparator;

/** A queue in order of arrival and without settings, which is its own type. */
abstract class SimpleQueue implements QueueType<NoSettings>, QueuePolicy {
  @Override
  public final Class<NoSettings> settings() {
    return NoSettings.class;
  }

  @Override
  public final QueuePolicy create(NoSettings settings, Notes notes) {
    return this;
  }

  @Override
  public final Comparator<Job> order() {
    return Comparator.comparingLong(Job::submitMs);
  }
}
