package io.github.xpusim.internal.formats.trace;

import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.internal.core.text.Quantities;
import io.github.xpusim.model.DeviceMemory;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Pod;
import io.github.xpusim.model.Request;
import io.github.xpusim.model.Speeds;
import io.github.xpusim.model.Toleration;
import io.github.xpusim.model.Usage;
import io.github.xpusim.model.Vm;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.exc.JacksonIOException;

/** Writes jobs as native JSON Lines, which read back as equal jobs. */
public final class NativeTraceWriter {
  private final JsonGenerator json;
  private final Predicate<String> keepAnnotation;
  private final BoundedCache<Request, Map<Column, String>> resources = new BoundedCache<>();

  private NativeTraceWriter(JsonGenerator json, Predicate<String> keepAnnotation) {
    this.json = json;
    this.keepAnnotation = keepAnnotation;
  }

  /**
   * Writes the rest of the stream. Closes neither it nor {@code out}.
   *
   * @param keepAnnotation which pod annotations to write, by key; others may hold secrets
   */
  public static void write(JobStream jobs, OutputStream out, Predicate<String> keepAnnotation)
      throws IOException {
    try (JsonGenerator json = Json.FACTORY.createGenerator(ObjectWriteContext.empty(), out)) {
      NativeTraceWriter writer = new NativeTraceWriter(json, keepAnnotation);
      for (Job job = jobs.next(); job != null; job = jobs.next()) {
        writer.write(job);
      }
    } catch (JacksonIOException e) {
      throw e.getCause();
    }
  }

  private void write(Job job) {
    json.writeStartObject();
    text(Column.ID, job.id());
    cell(Column.SUBMIT, new Moment(job.submitMs(), false).cell());
    boolean forever = job.durationMs() == Job.FOREVER;
    cell(Column.DURATION, forever ? Cells.FOREVER : Durations.seconds(job.durationMs()));
    if (job.timeLimitMs() != Job.FOREVER) {
      cell(Column.TIME_LIMIT, Durations.seconds(job.timeLimitMs()));
    }
    text(Column.KIND, job.service() ? Cells.SERVICE : "");
    text(Column.USER, job.user());
    text(Column.QUEUE, job.queue());
    if (job.priority() != 0) {
      json.writeNumberProperty(Column.PRIORITY.word(), job.priority());
    }
    request(job.request());
    machine(job.request());
    if (job.gang().replicas() > 1) {
      json.writeNumberProperty(Column.REPLICAS.word(), job.gang().replicas());
      text(Column.DISTINCT_NODES, job.gang().distinctNodes() ? "yes" : "");
    }
    if (job.checkpointMs() > 0) {
      cell(Column.CHECKPOINT_INTERVAL, Durations.seconds(job.checkpointMs()));
    }
    text(Column.REJECTION, job.rejection());
    usage(job.usage());
    speeds(job.speeds());
    if (job.recordedStartMs() != Job.NOT_RECORDED) {
      cell(Column.RECORDED_START, new Moment(job.recordedStartMs(), false).cell());
    }
    json.writeEndObject().writeRaw('\n');
  }

  private void request(Request request) {
    Pod pod = request.pod();
    if (pod != null) {
      pod(pod, request);
    } else {
      resources
          .get(request, key -> CellWriter.neutral(key.cpuMilli(), key.memoryBytes(), key.devices()))
          .forEach(this::cell);
    }
    if (!request.nodeSelector().isEmpty()) {
      json.writeObjectPropertyStart(Column.NODE_SELECTOR.word());
      request
          .nodeSelector()
          .forEach(
              (label, values) -> {
                json.writeArrayPropertyStart(label);
                values.forEach(json::writeString);
                json.writeEndArray();
              });
      json.writeEndObject();
    }
  }

  private void machine(Request request) {
    if (request.slots() != 1) {
      json.writeNumberProperty(Column.SLOTS.word(), request.slots());
    }
    Vm vm = request.vm();
    text(Column.VM_TYPE, vm.type());
    text(Column.ARCH, vm.arch());
    text(Column.NETWORK, vm.network());
    if (vm.storageBytes() > 0) {
      text(Column.STORAGE, CellWriter.bytes(vm.storageBytes()));
    }
  }

  private void pod(Pod pod, Request request) {
    json.writeObjectPropertyStart(Column.POD.word());
    json.writeStringProperty(PodManifest.NAMESPACE, pod.namespace());
    Map<String, String> annotations = new LinkedHashMap<>(pod.annotations());
    annotations.keySet().removeIf(keepAnnotation.negate());
    mapping(PodManifest.ANNOTATIONS, annotations);
    containers(PodManifest.INIT_CONTAINERS, pod.initContainers(), Map.of());
    Map<String, String> host = new LinkedHashMap<>();
    if (request.cpuMilli() > 0) {
      host.put("cpu", Quantities.scaled(request.cpuMilli(), 3));
    }
    if (request.memoryBytes() > 0) {
      host.put("memory", Long.toString(request.memoryBytes()));
    }
    containers(PodManifest.CONTAINERS, pod.containers(), host);
    List<Toleration> tolerations = request.tolerations();
    if (tolerations != null) {
      json.writeArrayPropertyStart(PodManifest.TOLERATIONS);
      tolerations.forEach(this::toleration);
      json.writeEndArray();
    }
    json.writeEndObject();
  }

  private void toleration(Toleration toleration) {
    json.writeStartObject().writeStringProperty("key", toleration.key());
    if (toleration.value() == null) {
      json.writeStringProperty("operator", "Exists");
    } else {
      json.writeStringProperty("value", toleration.value());
    }
    json.writeStringProperty("effect", toleration.effect()).writeEndObject();
  }

  /** Only the pod's totals of CPU and memory are known, so its first container carries them. */
  private void containers(String key, List<Pod.Container> containers, Map<String, String> host) {
    if (containers.isEmpty()) {
      return;
    }
    json.writeArrayPropertyStart(key);
    for (int i = 0; i < containers.size(); i++) {
      json.writeStartObject();
      mapping(PodManifest.LIMITS, containers.get(i).limits());
      mapping(PodManifest.REQUESTS, i == 0 ? host : Map.of());
      if (containers.get(i).privileged()) {
        json.writeObjectPropertyStart(PodManifest.SECURITY);
        json.writeBooleanProperty(PodManifest.PRIVILEGED, true).writeEndObject();
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void usage(Usage usage) {
    if (usage.compute() != Usage.UNKNOWN) {
      text(Column.CORE_USAGE, CellWriter.percent(usage.compute()));
    }
    DeviceMemory memory = usage.memory();
    if (memory != null) {
      text(Column.DEVICE_MEMORY_USAGE, CellWriter.cardMemory(memory));
    }
  }

  private void speeds(Speeds speeds) {
    if (speeds.factors().isEmpty() && speeds.otherwise() == 0) {
      return;
    }
    json.writeObjectPropertyStart(Column.SPEED.word());
    speeds.factors().forEach((key, factor) -> json.writeNumberProperty(key, factor.doubleValue()));
    if (speeds.otherwise() > 0) {
      json.writeNumberProperty("*", speeds.otherwise());
    }
    json.writeEndObject();
  }

  private void mapping(String key, Map<String, String> entries) {
    if (!entries.isEmpty()) {
      json.writeObjectPropertyStart(key);
      entries.forEach(json::writeStringProperty);
      json.writeEndObject();
    }
  }

  /** A bare amount is written as a JSON number. */
  private void cell(Column column, String cell) {
    if (column.measure() != Column.Measure.TEXT
        && Character.isDigit(cell.charAt(cell.length() - 1))) {
      json.writeName(column.word()).writeNumber(cell);
    } else {
      text(column, cell);
    }
  }

  private void text(Column column, String text) {
    if (!text.isEmpty()) {
      json.writeStringProperty(column.word(), text);
    }
  }
}
