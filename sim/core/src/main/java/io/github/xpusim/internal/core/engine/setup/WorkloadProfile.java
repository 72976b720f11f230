package io.github.xpusim.internal.core.engine.setup;

import io.github.xpusim.internal.core.fragmentation.RequestCensus;
import io.github.xpusim.internal.core.index.IdentityCache;
import io.github.xpusim.internal.core.metrics.MeasuredWindow;
import io.github.xpusim.internal.core.metrics.PercentileSample;
import io.github.xpusim.internal.core.service.Deployment;
import io.github.xpusim.internal.core.service.Services;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Pod;
import io.github.xpusim.model.Request;
import io.github.xpusim.model.Usage;
import io.github.xpusim.spi.Notes;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What must be known of a workload before it is replayed. */
public final class WorkloadProfile {
  /** Of each kind of name, so that memory does not follow the jobs. */
  public static final int MOST_NAMES = 10_000;

  private final RequestCensus requestCensus = new RequestCensus();
  private final Set<String> selectorKeys = new TreeSet<>();
  private final Set<NodeChoice> selectors = new LinkedHashSet<>();
  private final Set<String> namespaces = new TreeSet<>();
  private final Set<String> annotationKeys = new TreeSet<>();
  private final Set<String> queues = new HashSet<>();
  private final Set<String> users = new HashSet<>();
  private final IdentityCache<Request, Integer> checksums = new IdentityCache<>(this::note);
  private @Nullable Job last;
  private Services services = Services.NONE;
  private boolean hasGangs;
  private long jobs;
  private long replicaStarts;
  private long firstSubmitMs;
  private long lastSubmitMs;
  private boolean burst;
  private long withoutCpu;
  private long cardsOfPods;
  private long withCards;
  private long withComputeUsage;
  private long withComputeRequest;
  private long withMemoryUsage;

  private WorkloadProfile() {}

  /** Makes a profile of jobs that are given to it in order of arrival. */
  public static final class Builder {
    private final WorkloadProfile profile = new WorkloadProfile();
    private final PercentileSample durations = new PercentileSample(0);
    private final Services.ServicesBuilder services = new Services.ServicesBuilder();

    public void add(Job job) {
      profile.add(job);
      // Only what may outlast the arrivals has to be kept.
      long span = profile.lastSubmitMs - profile.firstSubmitMs;
      durations.add(job.durationMs() <= span ? 0 : (double) job.durationMs());
      if (job.isReplica()) {
        services.add(job);
      }
    }

    public void add(Deployment deployment) {
      Job replica = deployment.replica();
      profile.describe(replica, replica.gang().replicas() * Math.max(1, deployment.peak()));
      profile.replicaStarts += deployment.likelyStarts();
      services.add(deployment);
    }

    public WorkloadProfile build() {
      profile.services = services.build();
      if (!profile.services.deployments().isEmpty()) {
        profile.firstSubmitMs = Math.min(0, profile.firstSubmitMs);
      }
      long span = profile.endMs() - profile.firstSubmitMs;
      profile.burst =
          span == 0 || (profile.services.isEmpty() && (double) span < durations.percentiles(50)[0]);
      return profile;
    }
  }

  /** Reads the jobs, which come in order of arrival and end with null. */
  public static WorkloadProfile of(Supplier<@Nullable Job> source) {
    return of(source, List.of());
  }

  /** The same, beside these services. */
  public static WorkloadProfile of(Supplier<@Nullable Job> source, List<Deployment> deployments) {
    Builder builder = new Builder();
    deployments.forEach(builder::add);
    for (Job job = source.get(); job != null; job = source.get()) {
      builder.add(job);
    }
    return builder.build();
  }

  private void add(Job job) {
    if (jobs++ == 0) {
      firstSubmitMs = job.submitMs();
    }
    lastSubmitMs = job.submitMs();
    withoutCpu += job.request().cpuMilli() == 0 ? 1 : 0;
    describe(job, job.gang().replicas());
  }

  private void describe(Job job, int pods) {
    if (last == null || !job.queue().equals(last.queue()) || !job.user().equals(last.user())) {
      keep(job.queue(), queues);
      keep(job.user(), users);
    }
    last = job;
    hasGangs |= job.gang().replicas() > 1;
    Request request = job.request();
    requestCensus.add(request, pods);
    cardsOfPods += checksums.get(request);
    if (!request.devices().isEmpty()) {
      withCards++;
      withMemoryUsage += job.usage().memory() != null ? 1 : 0;
      if (job.usage().compute() != Usage.UNKNOWN) {
        withComputeUsage++;
      } else if (request.devices().get(0).compute() > 0) {
        withComputeRequest++;
      }
    }
  }

  /** Keeps the names in a request, and gives its part of {@link #cardsOfPods}. */
  private int note(Request request) {
    if (!request.labelKeys().isEmpty()) {
      selectorKeys.addAll(request.labelKeys());
      keep(NodeChoice.of(request), selectors);
    }
    if (request.devices().isEmpty()) {
      return 0;
    }
    Pod pod = request.pod();
    namespaces.add(pod == null || pod.namespace().isEmpty() ? "default" : pod.namespace());
    if (pod == null) {
      return 0;
    }
    pod.annotations().keySet().forEach(key -> keep(key, annotationKeys));
    return request.devices().hashCode();
  }

  private static <T> void keep(T name, Set<T> names) {
    if (names.size() < MOST_NAMES) {
      names.add(name);
    }
  }

  public Set<String> queues() {
    return queues;
  }

  public Set<String> users() {
    return users;
  }

  public boolean hasGangs() {
    return hasGangs;
  }

  public long jobs() {
    return jobs;
  }

  /** Its jobs, and about as many replicas as its services start: what a run's cost follows. */
  public long arrivals() {
    return jobs + replicaStarts;
  }

  public long jobsWithoutCpu() {
    return withoutCpu;
  }

  public long firstSubmitMs() {
    return firstSubmitMs;
  }

  public long lastSubmitMs() {
    return lastSubmitMs;
  }

  /** The last arrival, or the end of its services if that is later. */
  public long endMs() {
    return Math.max(lastSubmitMs, services.endMs());
  }

  public Services services() {
    return services;
  }

  /** Whether its arrivals span less than its median duration. */
  public boolean isBurst() {
    return burst;
  }

  /** From the first arrival to {@link #endMs}; a burst is measured to the end of each run. */
  public MeasuredWindow defaultWindow() {
    return new MeasuredWindow(firstSubmitMs, burst ? MeasuredWindow.END_OF_RUN : endMs());
  }

  /** Of its jobs with cards. One that is not a pod is in {@code default}. */
  public Set<String> namespaces() {
    return namespaces;
  }

  /** Of its pods with cards. */
  public Set<String> annotationKeys() {
    return annotationKeys;
  }

  /** A checksum of the cards that its pods are taken to ask for. */
  public long cardsOfPods() {
    return cardsOfPods;
  }

  public RequestCensus requestCensus() {
    return requestCensus;
  }

  public Set<NodeChoice> selectors() {
    return selectors;
  }

  /** The labels that any job selects nodes by. */
  public Set<String> selectorKeys() {
    return selectorKeys;
  }

  /** Says where the jobs' demands come from, since utilisation means no more than they do. */
  public void describeDemand(Notes notes) {
    long guessed = withCards - withComputeUsage - withComputeRequest;
    if (withComputeUsage > 0) {
      notes.inform("Compute demand is the given core_usage for " + part(withComputeUsage) + ".");
    }
    if (withComputeRequest > 0) {
      notes.assume(
          "With no core_usage, "
              + part(withComputeRequest)
              + " are taken to use all the compute that they ask for, so utilisation is an upper bound.");
    }
    if (guessed > 0) {
      notes.assume(
          "With neither core_usage nor cores, the compute demand of "
              + part(guessed)
              + " is guessed from their share of the card's memory. It counts in utilisation and slows nothing.");
    }
    if (withMemoryUsage > 0) {
      notes.inform(
          "Memory demand is the given device_memory_usage for " + part(withMemoryUsage) + ".");
    }
    if (withMemoryUsage < withCards) {
      notes.assume(
          "With no device_memory_usage, "
              + part(withCards - withMemoryUsage)
              + " are taken to use all the card memory that they ask for.");
    }
  }

  private String part(long count) {
    return count == withCards
        ? "all jobs with cards"
        : Math.max(1, Math.min(99, Math.round(100.0 * count / withCards)))
            + "% of the jobs with cards";
  }
}
