package io.github.xpusim.internal.core.engine;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Executions by due time, then by arrival. It is a heap in which each knows its place, since a due
 * time moves whenever a rate does, and the JDK's heap needs a scan to find an element. The times
 * lie in an array of their own, four children to a parent, so that a comparison seldom misses the
 * cache.
 */
final class DueHeap {
  private static final int CHILDREN = 4;

  private Execution[] executions = new Execution[16];
  private long[] dueMs = new long[executions.length];
  private int size;

  /** Adds the execution, or moves it after a change of its due time. */
  void put(Execution execution) {
    if (execution.place < 0) {
      if (size == executions.length) {
        executions = Arrays.copyOf(executions, 2 * size);
        dueMs = Arrays.copyOf(dueMs, 2 * size);
      }
      execution.place = size++;
    }
    settle(execution, execution.dueMs(), execution.place);
  }

  long nextDueMs() {
    return size == 0 ? Execution.NEVER : dueMs[0];
  }

  Execution removeFirst() {
    Execution first = executions[0];
    remove(first);
    return first;
  }

  /** Takes the execution out, if it is in. */
  void remove(Execution execution) {
    if (execution.place >= 0) {
      size--;
      if (execution.place < size) {
        settle(executions[size], dueMs[size], execution.place);
      }
      execution.place = -1;
    }
  }

  int size() {
    return size;
  }

  /** In order of arrival. */
  List<Execution> all() {
    return Arrays.stream(executions, 0, size)
        .sorted(Comparator.comparingLong(execution -> execution.sequence))
        .toList();
  }

  private void settle(Execution execution, long due, int from) {
    int at = from;
    while (at > 0 && before(execution, due, (at - 1) / CHILDREN)) {
      at = pull((at - 1) / CHILDREN, at);
    }
    for (int first = CHILDREN * at + 1; first < size; first = CHILDREN * at + 1) {
      int least = first;
      for (int child = first + 1; child < Math.min(size, first + CHILDREN); child++) {
        least = before(executions[child], dueMs[child], least) ? child : least;
      }
      if (before(execution, due, least)) {
        break;
      }
      at = pull(least, at);
    }
    set(at, execution, due);
  }

  /** Moves an entry into a vacant place, and gives the one that it left. */
  private int pull(int from, int vacant) {
    set(vacant, executions[from], dueMs[from]);
    return from;
  }

  private void set(int place, Execution execution, long due) {
    executions[place] = execution;
    dueMs[place] = due;
    execution.place = place;
  }

  private boolean before(Execution execution, long due, int place) {
    return due != dueMs[place]
        ? due < dueMs[place]
        : execution.sequence < executions[place].sequence;
  }
}
