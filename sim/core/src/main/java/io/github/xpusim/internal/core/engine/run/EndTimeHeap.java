package io.github.xpusim.internal.core.engine.run;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.engine.state.RunningJob;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Running jobs by due time, then by arrival. It is a heap that knows each job's place, since a due
 * time moves whenever a rate does, and the JDK's heap needs a scan to find an element. It holds the
 * jobs' slots and times in arrays, four children to a parent, so that it seldom misses the cache.
 */
final class EndTimeHeap {
  private static final int CHILDREN = 4;

  // By slot.
  private @Nullable RunningJob[] jobs = new RunningJob[0];
  private int[] placeOf = {};

  // By place. The slots beyond the size are free.
  private int[] slots = {};
  private long[] dueMs = {};

  private int size;

  /** Adds the running job, or moves it after a change of its due time. */
  void put(RunningJob running) {
    if (running.heapSlot() < 0) {
      if (size == slots.length) {
        grow();
      }
      running.setHeapSlot(slots[size]);
      jobs[slots[size]] = running;
      settle(slots[size], running.dueMs(), size++);
    } else {
      settle(running.heapSlot(), running.dueMs(), placeOf[running.heapSlot()]);
    }
  }

  private void grow() {
    int length = 2 * size + 16;
    jobs = Arrays.copyOf(jobs, length);
    placeOf = Arrays.copyOf(placeOf, length);
    dueMs = Arrays.copyOf(dueMs, length);
    slots = Arrays.copyOf(slots, length);
    for (int place = size; place < length; place++) {
      slots[place] = place;
    }
  }

  long nextDueMs() {
    return size == 0 ? RunningJob.NEVER : dueMs[0];
  }

  RunningJob removeFirst() {
    RunningJob first = at(0);
    remove(first);
    return first;
  }

  /** Takes the running job out, if it is in. */
  void remove(RunningJob running) {
    int slot = running.heapSlot();
    if (slot >= 0) {
      size--;
      if (placeOf[slot] < size) {
        settle(slots[size], dueMs[size], placeOf[slot]);
      }
      slots[size] = slot;
      jobs[slot] = null;
      running.setHeapSlot(-1);
    }
  }

  int size() {
    return size;
  }

  /** In order of arrival. */
  List<RunningJob> all() {
    return IntStream.range(0, size)
        .mapToObj(this::at)
        .sorted(Comparator.comparingLong(running -> running.sequence))
        .toList();
  }

  private RunningJob at(int place) {
    return requireNonNull(jobs[slots[place]]);
  }

  private void settle(int slot, long due, int from) {
    int at = from;
    while (at > 0 && before(slot, due, (at - 1) / CHILDREN)) {
      at = pull((at - 1) / CHILDREN, at);
    }
    for (int first = CHILDREN * at + 1; first < size; first = CHILDREN * at + 1) {
      int least = first;
      for (int child = first + 1; child < Math.min(size, first + CHILDREN); child++) {
        least = before(slots[child], dueMs[child], least) ? child : least;
      }
      if (before(slot, due, least)) {
        break;
      }
      at = pull(least, at);
    }
    set(at, slot, due);
  }

  /** Moves an entry into a vacant place, and gives the one that it left. */
  private int pull(int from, int vacant) {
    set(vacant, slots[from], dueMs[from]);
    return from;
  }

  private void set(int place, int slot, long due) {
    slots[place] = slot;
    dueMs[place] = due;
    placeOf[slot] = place;
  }

  private boolean before(int slot, long due, int place) {
    return due != dueMs[place]
        ? due < dueMs[place]
        : requireNonNull(jobs[slot]).sequence < at(place).sequence;
  }
}
