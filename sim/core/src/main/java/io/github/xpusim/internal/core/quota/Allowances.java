package io.github.xpusim.internal.core.quota;

import io.github.xpusim.model.Job;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The quotas of one run. */
public final class Allowances {
  private static final class Table {
    private final String kind;
    private final Quotas.@Nullable Limit everyOther;
    private final Map<String, Allowance> byName = new HashMap<>();

    Table(String kind, Map<String, Quotas.Limit> limits) {
      this.kind = kind;
      this.everyOther = limits.get(Quotas.EVERY_OTHER);
      Allowance.Cohort cohort = new Allowance.Cohort();
      limits.forEach(
          (name, limit) -> {
            if (!name.equals(Quotas.EVERY_OTHER)) {
              byName.put(name, open(name, limit, cohort));
            }
          });
    }

    @Nullable Allowance of(String name) {
      Quotas.Limit fallback = everyOther;
      return fallback == null
          ? byName.get(name)
          : byName.computeIfAbsent(name, unused -> open(name, fallback, new Allowance.Cohort()));
    }

    private Allowance open(String name, Quotas.Limit limit, Allowance.Cohort cohort) {
      return new Allowance(kind + " '" + name + "'", limit, cohort);
    }
  }

  private final boolean empty;
  private final Table queues;
  private final Table users;

  public Allowances(Quotas quotas) {
    empty = quotas.isEmpty();
    queues = new Table("queue", quotas.byQueue());
    users = new Table("user", quotas.byUser());
  }

  /** Those that the job counts against. */
  public List<Allowance> of(Job job) {
    return empty
        ? List.of()
        : Stream.concat(
                Stream.ofNullable(queues.of(job.queue())), Stream.ofNullable(users.of(job.user())))
            .toList();
  }
}
