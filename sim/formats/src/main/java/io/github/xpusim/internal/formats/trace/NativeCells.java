package io.github.xpusim.internal.formats.trace;

import io.github.xpusim.internal.core.index.RecentlyMet;
import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.internal.core.text.Quantities;
import io.github.xpusim.model.DeviceMemory;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Pod;
import io.github.xpusim.model.Request;
import io.github.xpusim.model.Speeds;
import io.github.xpusim.model.Usage;
import io.github.xpusim.model.Vm;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Turns jobs into the cells of a native trace, which read back as equal jobs. */
public final class NativeCells {
  /** The columns whose cells are JSON objects. */
  static final Set<Column> STRUCTURED = Set.of(Column.POD, Column.NODE_SELECTOR, Column.SPEED);

  private final Predicate<String> keepAnnotation;
  private final @Nullable Instant start;
  private final RecentlyMet<Request, Map<Column, String>> requests =
      new RecentlyMet<>(this::request);
  private final BoundedCache<Speeds, String> speeds = new BoundedCache<>();

  /**
   * Starts with nothing cached.
   *
   * @param keepAnnotation which pod annotations to write, by key; others may hold secrets
   * @param start the calendar at time 0, to write dates; null to write seconds from time 0
   */
  public NativeCells(Predicate<String> keepAnnotation, @Nullable Instant start) {
    this.keepAnnotation = keepAnnotation;
    this.start = start;
  }

  /** The cells that are not empty. */
  public Map<Column, String> of(Job job) {
    Map<Column, String> cells = new EnumMap<>(requests.get(job.request()));
    put(cells, Column.ID, job.id());
    cells.put(Column.SUBMIT, moment(job.submitMs()));
    boolean forever = job.durationMs() == Job.FOREVER;
    cells.put(Column.DURATION, forever ? Cells.FOREVER : Durations.seconds(job.durationMs()));
    if (job.timeLimitMs() != Job.FOREVER) {
      cells.put(Column.TIME_LIMIT, Durations.seconds(job.timeLimitMs()));
    }
    put(cells, Column.KIND, job.service() ? Cells.SERVICE : "");
    put(cells, Column.USER, job.user());
    put(cells, Column.QUEUE, job.queue());
    put(cells, Column.PRIORITY, job.priority() == 0 ? "" : Integer.toString(job.priority()));

    if (job.gang().replicas() > 1) {
      cells.put(Column.REPLICAS, Integer.toString(job.gang().replicas()));
      put(cells, Column.DISTINCT_NODES, job.gang().distinctNodes() ? "yes" : "");
    }
    if (job.checkpointMs() > 0) {
      cells.put(Column.CHECKPOINT_INTERVAL, Durations.seconds(job.checkpointMs()));
    }
    put(cells, Column.REJECTION, job.rejection());
    putUsage(job.usage(), cells);
    if (!job.speeds().factors().isEmpty() || job.speeds().otherwise() > 0) {
      cells.put(Column.SPEED, speeds.get(job.speeds(), NativeCells::speeds));
    }
    if (job.recordedStartMs() != Job.NOT_RECORDED) {
      cells.put(Column.RECORDED_START, moment(job.recordedStartMs()));
    }
    return cells;
  }

  private String moment(long timeMs) {
    return start == null ? new Moment(timeMs, false).cell() : start.plusMillis(timeMs).toString();
  }

  private Map<Column, String> request(Request request) {
    Map<Column, String> cells = new EnumMap<>(Column.class);
    Pod pod = request.pod();
    if (pod != null) {
      cells.put(
          Column.POD, Json.text(json -> new PodWriter(json, keepAnnotation).write(pod, request)));
    } else {
      cells.putAll(
          CellWriter.neutral(request.cpuMilli(), request.memoryBytes(), request.devices()));
    }
    if (!request.nodeSelector().isEmpty()) {
      cells.put(Column.NODE_SELECTOR, Json.text(json -> selector(request.nodeSelector(), json)));
    }
    put(cells, Column.SLOTS, request.slots() == 1 ? "" : Integer.toString(request.slots()));
    Vm vm = request.vm();
    put(cells, Column.VM_TYPE, vm.type());
    put(cells, Column.ARCH, vm.arch());
    put(cells, Column.NETWORK, vm.network());
    put(cells, Column.STORAGE, vm.storageBytes() == 0 ? "" : CellWriter.bytes(vm.storageBytes()));
    return cells;
  }

  private static void selector(Map<String, List<String>> terms, JsonGenerator json) {
    json.writeStartObject();
    terms.forEach(
        (label, values) -> {
          json.writeArrayPropertyStart(label);
          values.forEach(json::writeString);
          json.writeEndArray();
        });
    json.writeEndObject();
  }

  private static void putUsage(Usage usage, Map<Column, String> cells) {
    if (usage.compute() != Usage.UNKNOWN) {
      cells.put(Column.CORE_USAGE, Quantities.describeShare(usage.compute()));
    }
    DeviceMemory memory = usage.memory();
    if (memory != null) {
      cells.put(Column.DEVICE_MEMORY_USAGE, CellWriter.cardMemory(memory));
    }
  }

  private static String speeds(Speeds speeds) {
    return Json.text(
        json -> {
          json.writeStartObject();
          speeds
              .factors()
              .forEach((key, factor) -> json.writeNumberProperty(key, factor.doubleValue()));
          if (speeds.otherwise() > 0) {
            json.writeNumberProperty("*", speeds.otherwise());
          }
          json.writeEndObject();
        });
  }

  private static void put(Map<Column, String> cells, Column column, String cell) {
    if (!cell.isEmpty()) {
      cells.put(column, cell);
    }
  }
}
