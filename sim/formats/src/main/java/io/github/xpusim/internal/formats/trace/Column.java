package io.github.xpusim.internal.formats.trace;

import java.util.List;
import java.util.Locale;

/** The columns of the native trace. */
public enum Column {
  ID(Measure.TEXT),
  SUBMIT(Measure.TIME),
  DURATION(Measure.TIME),
  TIME_LIMIT(Measure.TIME),
  KIND(Measure.TEXT),
  USER(Measure.TEXT),
  QUEUE(Measure.TEXT),
  PRIORITY(Measure.COUNT),
  SPEED(Measure.TEXT),
  CPU(Measure.CORES),
  MEMORY(Measure.BYTES),
  NODE_SELECTOR(Measure.TEXT),
  VENDOR(Measure.TEXT),
  MODEL(Measure.TEXT),
  DEVICES(Measure.COUNT),
  DEVICE_MEMORY(Measure.CARD_MEMORY),
  DEVICE_CORES(Measure.PERCENT),
  POD(Measure.TEXT),
  REPLICAS(Measure.COUNT),
  CORE_USAGE(Measure.PERCENT),
  DEVICE_MEMORY_USAGE(Measure.CARD_MEMORY),
  RECORDED_START(Measure.TIME),
  SLOTS(Measure.COUNT),
  STORAGE(Measure.BYTES),
  VM_TYPE(Measure.TEXT),
  ARCH(Measure.TEXT),
  NETWORK(Measure.TEXT),
  DISTINCT_NODES(Measure.TEXT),
  CHECKPOINT_INTERVAL(Measure.TIME),
  REJECTION(Measure.TEXT);

  /** What a column's values are amounts of, and so which units its name may carry. */
  public enum Measure {
    TEXT,
    COUNT,
    TIME,
    CORES,
    BYTES,
    CARD_MEMORY,
    PERCENT
  }

  static final List<Column> ALL = List.of(values());

  /** The columns that a pod stands in for. */
  public static final List<Column> RESOURCES =
      List.of(CPU, MEMORY, VENDOR, MODEL, DEVICES, DEVICE_MEMORY, DEVICE_CORES);

  private final Measure measure;
  private final String word = name().toLowerCase(Locale.ROOT);

  Column(Measure measure) {
    this.measure = measure;
  }

  public Measure measure() {
    return measure;
  }

  /** Whether its cells may be numbers or dates, which each country writes in its own way. */
  boolean isMeasured() {
    return measure != Measure.TEXT || this == SPEED;
  }

  /** Its place in {@link #ALL}. Rows are arrays, as a map for each would slow a large trace. */
  @SuppressWarnings("EnumOrdinal")
  int index() {
    return ordinal();
  }

  /** Its name in a trace. */
  public String word() {
    return word;
  }
}
