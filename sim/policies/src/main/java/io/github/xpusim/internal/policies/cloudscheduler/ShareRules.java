package io.github.xpusim.internal.policies.cloudscheduler;

import io.github.xpusim.internal.core.text.Quantities;
import io.github.xpusim.internal.core.text.Suggestions;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Tree;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What each class holds of the clouds, against what it is due (spec section 5.1). The arithmetic is
 * Python's decimal, in production's order, since its rounding decides cases: 2 × (1/6) exceeds 1/3.
 *
 * @param highPriorityWeight above 0
 */
public record ShareRules(Metric metric, Distribution distribution, BigDecimal highPriorityWeight) {
  static final MathContext DECIMAL = new MathContext(28, RoundingMode.HALF_EVEN);

  /** How a class's VMs are weighed. */
  public enum Metric {
    SLOT,
    MEMORY,
    MEMORY_CPU,
    MEMORY_CPU_STORAGE;

    /** As {@code cloud_scheduler.conf} spells it, or with hyphens. */
    private static Metric parse(String text) {
      List<String> names =
          Arrays.stream(values()).map(metric -> metric.name().toLowerCase(Locale.ROOT)).toList();
      int index = names.indexOf(text.replace('-', '_'));
      if (index < 0) {
        throw new InputException(Suggestions.unknown("metric", text, names));
      }
      return values()[index];
    }

    private BigDecimal weigh(Holdings held) {
      BigDecimal memory = BigDecimal.valueOf(held.memoryMb);
      return switch (this) {
        case SLOT -> BigDecimal.valueOf(held.vms);
        case MEMORY -> memory;
        case MEMORY_CPU -> memory.multiply(BigDecimal.valueOf(held.cores));
        case MEMORY_CPU_STORAGE ->
            MEMORY_CPU.weigh(held).multiply(BigDecimal.valueOf(Math.max(1, held.storageGb)));
      };
    }
  }

  /** What a user's vote goes to. */
  public enum Distribution {
    /** The class of their first job. */
    NORMAL,
    /** In equal parts, each class that has a job at their first job's priority. */
    SPLIT
  }

  /** From the settings {@code scheduling_metric} and {@code high_priority_job_weight}. */
  public static ShareRules of(Tree metric, Distribution distribution, Tree weight) {
    if (weight.number() <= 0) {
      throw weight.error("must be above 0; the default is 1");
    }
    return new ShareRules(
        metric.parse(Metric::parse), distribution, weight.parse(Quantities::decimal));
  }

  /** Current less desired share. A class with neither VMs nor a vote has no entry. */
  SortedMap<JobClass, BigDecimal> differences(
      Map<JobClass, Holdings> holdings, JobLines waiting, JobLines highPriority) {
    SortedMap<JobClass, BigDecimal> differences = new TreeMap<>();
    // Quirk: a class that no waiting job votes for is over its share by 1, however little it has.
    holdings.keySet().forEach(jobClass -> differences.put(jobClass, BigDecimal.ONE));
    BigDecimal total =
        holdings.values().stream().map(metric::weigh).reduce(BigDecimal.ZERO, BigDecimal::add);
    BigDecimal unit = total.signum() == 0 ? total : BigDecimal.ONE.divide(total, DECIMAL);
    int users = waiting.ofUsers().size();
    int voters = users + highPriority.ofUsers().size();

    Map<JobClass, BigDecimal> votes = new HashMap<>();
    vote(
        waiting,
        highPriority.isEmpty()
            ? BigDecimal.ONE
            : BigDecimal.ONE.divide(highPriorityWeight, DECIMAL),
        votes);
    vote(highPriority, highPriorityWeight, votes);
    votes.forEach(
        (jobClass, count) -> {
          BigDecimal desired =
              distribution == Distribution.NORMAL
                  ? count.divide(BigDecimal.valueOf(voters), DECIMAL)
                  : count.multiply(oneOver(users), DECIMAL);
          Holdings held = holdings.get(jobClass);
          BigDecimal current =
              held == null ? BigDecimal.ZERO : metric.weigh(held).multiply(unit, DECIMAL);
          differences.put(jobClass, current.subtract(desired, DECIMAL));
        });
    return differences;
  }

  private void vote(JobLines lines, BigDecimal weight, Map<JobClass, BigDecimal> votes) {
    Map<String, List<CloudJob>> firstsByUser =
        lines.firstOfClasses().stream()
            .collect(Collectors.groupingBy(job -> job.jobClass().user()));
    for (List<CloudJob> firsts : firstsByUser.values()) {
      CloudJob first = Collections.min(firsts, CloudJob.ORDER);
      List<CloudJob> chosen =
          distribution == Distribution.NORMAL
              ? List.of(first)
              : firsts.stream().filter(job -> job.priority() == first.priority()).toList();
      BigDecimal part = oneOver(chosen.size()).multiply(weight, DECIMAL);
      chosen.forEach(job -> votes.merge(job.jobClass(), part, (a, b) -> a.add(b, DECIMAL)));
    }
  }

  private static BigDecimal oneOver(int count) {
    return count == 1 ? BigDecimal.ONE : BigDecimal.ONE.divide(BigDecimal.valueOf(count), DECIMAL);
  }
}
