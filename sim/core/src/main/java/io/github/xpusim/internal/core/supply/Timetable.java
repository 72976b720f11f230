package io.github.xpusim.internal.core.supply;

import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A scenario's events, in the order that they happen. */
final class Timetable {
  /** An event, with its dates turned into times of the run. */
  record Entry(FleetEvent event, long atMs, long untilMs) {}

  private final List<Entry> entries;
  private final BitSet undelivered = new BitSet();
  private final List<Outage> outages = new ArrayList<>();

  Timetable(List<FleetEvent> events, Instant timeZero) {
    entries =
        events.stream()
            .map(
                event ->
                    new Entry(
                        event,
                        event.at().from(timeZero),
                        event.until() == null ? Supply.NEVER : event.until().from(timeZero)))
            .sorted(Comparator.comparingLong(Entry::atMs))
            .toList();
    BitSet seen = new BitSet();
    Map<Integer, Long> retired = new TreeMap<>();
    for (Entry entry : entries) {
      for (int node : entry.event.nodes()) {
        switch (entry.event.action()) {
          case MAINTENANCE -> addOutage(node, entry.atMs, entry.untilMs);
          case RETIRE -> {
            seen.set(node);
            retired.putIfAbsent(node, entry.atMs);
          }
          case ADD -> {
            Long since = retired.remove(node);
            if (!seen.get(node)) {
              undelivered.set(node);
              addOutage(node, Long.MIN_VALUE, entry.atMs);
            } else if (since != null) {
              addOutage(node, since, entry.atMs);
            }
            seen.set(node);
          }
        }
      }
    }
    retired.forEach((node, since) -> addOutage(node, since, Supply.NEVER));
  }

  private void addOutage(int node, long fromMs, long untilMs) {
    if (fromMs < untilMs) {
      outages.add(new Outage(node, fromMs, untilMs));
    }
  }

  List<Entry> entries() {
    return entries;
  }

  /** Whether the node's life begins with an {@code add}. */
  boolean comesLater(int node) {
    return undelivered.get(node);
  }

  List<Outage> outages() {
    return Collections.unmodifiableList(outages);
  }
}
