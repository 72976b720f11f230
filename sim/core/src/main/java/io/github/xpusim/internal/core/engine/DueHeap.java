package io.github.xpusim.internal.core.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Executions by due time, then by arrival. It is a binary heap in which each knows its place, since
 * a due time moves whenever a rate does, and the JDK's heap needs a scan to find an element.
 */
final class DueHeap {
  private final List<Execution> heap = new ArrayList<>();

  /** Adds the execution, or moves it after a change of its due time. */
  void put(Execution execution) {
    if (execution.place < 0) {
      execution.place = heap.size();
      heap.add(execution);
    }
    settle(execution, execution.place);
  }

  long nextDueMs() {
    return heap.isEmpty() ? Execution.NEVER : heap.get(0).dueMs();
  }

  Execution removeFirst() {
    Execution first = heap.get(0);
    remove(first);
    return first;
  }

  /** Takes the execution out, if it is in. */
  void remove(Execution execution) {
    if (execution.place >= 0) {
      Execution last = heap.remove(heap.size() - 1);
      if (last != execution) {
        settle(last, execution.place);
      }
      execution.place = -1;
    }
  }

  int size() {
    return heap.size();
  }

  /** In order of arrival. */
  List<Execution> all() {
    return heap.stream().sorted(Comparator.comparingLong(execution -> execution.sequence)).toList();
  }

  private void settle(Execution execution, int from) {
    int at = from;
    while (at > 0 && before(execution, heap.get((at - 1) / 2))) {
      at = move(heap.get((at - 1) / 2), at);
    }
    for (int child = 2 * at + 1; child < heap.size(); child = 2 * at + 1) {
      if (child + 1 < heap.size() && before(heap.get(child + 1), heap.get(child))) {
        child++;
      }
      if (!before(heap.get(child), execution)) {
        break;
      }
      at = move(heap.get(child), at);
    }
    move(execution, at);
  }

  /** Puts it in a new place, and gives the one that it left. */
  private int move(Execution execution, int place) {
    int left = execution.place;
    execution.place = place;
    heap.set(place, execution);
    return left;
  }

  private static boolean before(Execution a, Execution b) {
    return a.dueMs() != b.dueMs() ? a.dueMs() < b.dueMs() : a.sequence < b.sequence;
  }
}
