package io.github.xpusim.internal.formats.workload;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.service.Deployment;
import io.github.xpusim.internal.core.text.NoteCollector;
import io.github.xpusim.internal.formats.io.WrongFiles;
import io.github.xpusim.internal.formats.ondemand.AdmittedTrace;
import io.github.xpusim.internal.formats.ondemand.OnDemandSpec;
import io.github.xpusim.internal.formats.service.DeploymentSource;
import io.github.xpusim.internal.formats.service.ServicesSpec;
import io.github.xpusim.internal.formats.settings.Trees;
import io.github.xpusim.internal.formats.slurm.UnknownCards;
import io.github.xpusim.internal.formats.trace.JobStream;
import io.github.xpusim.internal.formats.trace.OriginalTrace;
import io.github.xpusim.internal.formats.trace.StoredTrace;
import io.github.xpusim.internal.formats.trace.TextFormat;
import io.github.xpusim.internal.formats.trace.column.TraceCalendar;
import io.github.xpusim.model.Job;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.Tree;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the workloads of one study, reading each trace once. Safe to share between threads. */
public final class Workloads implements AutoCloseable {
  /** A Monday. */
  public static final Instant DEFAULT_START = Instant.parse("2026-01-05T00:00:00Z");

  /** The cluster that a format sees is the same for a whole study, so it is no part of this. */
  private record TraceKey(
      Path file, List<String> settings, String saved, ZoneId zone, boolean timed) {}

  private record BuiltWorkload(
      JobSpool jobs,
      List<Deployment> deployments,
      Instant start,
      List<NoteCollector.CollectedNote> notes,
      boolean isTimed,
      List<StoredTrace> traces,
      Optional<OriginalTrace> original)
      implements Workload {
    @Override
    public Set<String> recordedAmong(Set<String> pods) {
      return traces.stream()
          .flatMap(trace -> trace.recordedAmong(pods).stream())
          .collect(Collectors.toSet());
    }

    @Override
    public JobStream open() {
      return jobs.open();
    }

    @Override
    public void close() {
      jobs.close();
    }
  }

  private final Map<TraceKey, StoredTrace> traces = new ConcurrentHashMap<>();
  private final Map<List<Object>, List<DeploymentSource>> services = new ConcurrentHashMap<>();

  /** False only if every seed gives the same jobs, {@link SeededTraces} apart. */
  public static boolean dependsOnSeed(List<WorkloadSpec> sources) {
    return sources.stream().anyMatch(WorkloadSpec::dependsOnSeed);
  }

  /**
   * The demand that a packing experiment reaches, where 1 is all the cards; empty for a replay.
   *
   * @throws InputException if it is not the only source
   */
  public static OptionalDouble fillOf(List<WorkloadSpec> sources) {
    for (WorkloadSpec source : sources) {
      Tree fill = source.fill();
      if (fill != null) {
        if (sources.size() > 1) {
          throw fill.error("the packing experiment draws from one list; remove the other sources");
        }
        return OptionalDouble.of(fill.parse(WorkloadSpec::parseFill));
      }
    }
    return OptionalDouble.empty();
  }

  /**
   * Makes the jobs anew at each call, so runs that share a workload should share the result. The
   * caller closes it.
   *
   * @throws InputException for any fault in the sources
   */
  public Workload build(List<WorkloadSpec> sources, WorkloadContext context, long seed) {
    return build(sources, context, seed, job -> {});
  }

  /** The same, and shows each job to {@code observer} as it is made, before the jobs are sorted. */
  public Workload build(
      List<WorkloadSpec> sources, WorkloadContext context, long seed, Consumer<Job> observer) {
    List<Path> undescribed =
        sources.stream()
            .filter(source -> source.tree().get("columns").isAbsent())
            .flatMap(source -> Stream.ofNullable(source.trace()))
            .filter(context.files()::exists)
            .map(context.files()::resolve)
            .toList();
    return WrongFiles.naming(
        context.files(), undescribed, () -> makeJobs(sources, context, seed, observer));
  }

  /**
   * The workload that a results folder keeps.
   *
   * @param trace null if it has services alone
   */
  public Workload restore(
      @Nullable WorkloadSpec trace,
      List<Deployment> deployments,
      WorkloadContext context,
      long seed) {
    if (trace == null) {
      return new BuiltWorkload(
          new JobSpool(),
          deployments,
          requireNonNull(context.start()),
          List.of(),
          true,
          List.of(),
          Optional.empty());
    }
    BuiltWorkload read = (BuiltWorkload) build(List.of(trace), context, seed);
    return new BuiltWorkload(
        read.jobs, deployments, read.start, read.notes, true, read.traces, read.original);
  }

  private Workload makeJobs(
      List<WorkloadSpec> sources, WorkloadContext context, long seed, Consumer<Job> observer) {
    if (sources.isEmpty()) {
      throw new InputException("the workload is empty; give a 'trace', 'generate' or 'services'");
    }
    boolean timed = fillOf(sources).isEmpty();
    NoteCollector notes = new NoteCollector();
    TraceCalendar calendar = new TraceCalendar(start(sources, context, notes), context.zone());
    JobSpool jobs = new JobSpool();
    boolean asWritten = sources.size() == 1 && context.zone().normalized().equals(ZoneOffset.UTC);
    List<Deployment> deployments = new ArrayList<>();
    try {
      DuplicateIds ids = new DuplicateIds();
      UnknownCards unknownCards = new UnknownCards(context.cluster());

      for (int i = 0; i < sources.size(); i++) {
        WorkloadSpec spec = sources.get(i);
        if (spec.services() != null) {
          asWritten = false;
          continue;
        }
        WorkloadSource source =
            new WorkloadSource(spec, new SourceRandom(seed, i), context, calendar, notes);
        source.emit(
            trace(spec, context),
            job -> {
              unknownCards.check(job);
              ids.accept(job);
              jobs.add(job);

              observer.accept(job);
            });
        asWritten &= source.changedNothing();
      }
      ids.report(jobs, notes);
      Set<String> names = new HashSet<>();
      for (int i = 0; i < sources.size(); i++) {
        List<DeploymentSource> own = services(sources.get(i), context);
        for (DeploymentSource service : own) {
          if (!names.add(service.tree().name())) {
            throw service.tree().error("an earlier source has a service of this name; rename one");
          }
        }
        if (!own.isEmpty()) {
          deployments.addAll(
              new WorkloadSource(
                      sources.get(i), new SourceRandom(seed, i), context, calendar, notes)
                  .deployments(own, jobs.lastSubmitMs()));
        }
      }
      deployments.forEach(service -> unknownCards.check(service.replica()));
    } catch (RuntimeException e) {
      jobs.close();
      throw e;
    }
    List<StoredTrace> read =
        sources.stream().map(spec -> trace(spec, context)).filter(Objects::nonNull).toList();
    Optional<OriginalTrace> original = asWritten ? read.get(0).original() : Optional.empty();
    return new BuiltWorkload(
        jobs, deployments, calendar.start(), notes.all(), timed, read, original);
  }

  private Instant start(List<WorkloadSpec> sources, WorkloadContext context, Notes notes) {
    if (context.start() != null) {
      return context.start();
    }
    if (fillOf(sources).isPresent()) {
      return DEFAULT_START;
    }
    NavigableSet<Instant> dates = new TreeSet<>();
    for (WorkloadSpec spec : sources) {
      Optional.ofNullable(trace(spec, context))
          .flatMap(StoredTrace::firstDate)
          .ifPresent(dates::add);
      ArrivalTimes.firstDate(spec.arrivals(), context.zone()).ifPresent(dates::add);
    }
    if (dates.isEmpty()) {
      Optional<Instant> ofTraffic =
          sources.stream()
              .flatMap(spec -> services(spec, context).stream())
              .flatMap(service -> service.firstDate().stream())
              .min(Comparator.naturalOrder());
      ofTraffic.ifPresent(
          date -> notes.inform("Time 0 is the first row of the services' tables, " + date + "."));
      return ofTraffic.orElse(DEFAULT_START);
    }
    notes.inform("Time 0 is the first submit, " + dates.first() + ".");
    return dates.first();
  }

  private List<DeploymentSource> services(WorkloadSpec spec, WorkloadContext context) {
    ServicesSpec given = spec.services();
    return given == null
        ? List.of()
        : services.computeIfAbsent(
            List.of(requireNonNull(Trees.plain(given.tree())), context.zone()),
            key -> DeploymentSource.of(given, context.files(), context.zone()));
  }

  private @Nullable StoredTrace trace(WorkloadSpec spec, WorkloadContext context) {
    Tree name = spec.trace();
    if (name == null) {
      return null;
    }
    Path file = context.files().resolve(name);
    List<String> settings =
        Stream.of(
                spec.tree().get("format"),
                spec.columns(),
                spec.options(),
                spec.tree().get("ondemand"))
            .map(Trees::describe)
            .toList();
    return traces.computeIfAbsent(
        new TraceKey(
            file.toAbsolutePath(),
            settings,
            spec.saved().describe(),
            context.zone(),
            spec.fill() == null),
        key ->
            StoredTrace.read(
                context.files(),
                file,
                spec.saved(),
                admitting(spec.ondemand(), spec.reader(file, context), context),
                spec.mapping(),
                context.zone(),
                key.timed));
  }

  private static TextFormat admitting(
      @Nullable OnDemandSpec portal, TextFormat format, WorkloadContext context) {
    return portal == null
        ? format
        : new AdmittedTrace(format, notes -> context.portal(portal, notes));
  }

  /**
   * Forgets the traces. Workloads already built can still be opened until they are closed
   * themselves.
   */
  @Override
  public void close() {
    traces.values().forEach(StoredTrace::close);
    traces.clear();
  }
}
