package io.github.xpusim.internal.core.engine;

import io.github.xpusim.model.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;

/**
 * The nodes that could ever take a request, and the resource by which their capacity is judged.
 * Jobs of one reach compete for it.
 *
 * @param barred members of the groups that are not among the nodes
 */
record Reach(Resource resource, List<NodeGroup<?>> groups, Set<Host> barred) {

  /** Cards if the job asks for any; otherwise CPU, or RAM where CPU cannot run short. */
  enum Resource {
    CARDS,
    CPU,
    RAM;

    /** Too large to run short, yet safe to sum over any cluster. */
    private static final long BOUNDLESS = 1L << 44;

    long freeOn(Host host) {
      long free =
          switch (this) {
            case CARDS -> host.physical.freeShare();
            case CPU -> host.physical.freeCpuMilli();
            case RAM -> host.physical.freeRamBytes() >> 10;
          };
      // Pods that were already running may hold more than the node has.
      return Math.max(0, Math.min(BOUNDLESS, free));
    }
  }

  static Reach of(Shape shape) {
    List<NodeGroup<?>> groups = new ArrayList<>();
    Set<Host> barred = new HashSet<>();
    boolean cpuCounts = false;
    for (Candidate<?> candidate : shape.candidates) {
      groups.add(candidate.group);
      barred.addAll(candidate.barred);
      cpuCounts |=
          shape.request.cpuMilli() > 0 && candidate.group.sample().cpuMilli() != Node.UNLIMITED;
    }
    Resource onHost = cpuCounts ? Resource.CPU : Resource.RAM;
    return new Reach(shape.request.devices().isEmpty() ? onHost : Resource.CARDS, groups, barred);
  }

  /** How much of the resource a job of this shape takes, on the nodes where that is least. */
  long sizeOf(Shape shape) {
    return switch (resource) {
      case CARDS ->
          shape.candidates.stream()
              .mapToLong(candidate -> candidate.cardNeeds().size())
              .min()
              .orElse(0);
      case CPU -> shape.request.cpuMilli();
      case RAM -> shape.request.memoryBytes() >> 10;
    };
  }

  /** What its nodes have free, given each group's total. */
  long free(ToLongFunction<NodeGroup<?>> ofGroup) {
    long free = 0;
    for (NodeGroup<?> group : groups) {
      free += ofGroup.applyAsLong(group);
    }
    for (Host host : barred) {
      free -= resource.freeOn(host);
    }
    return free;
  }
}
