package io.github.xpusim.internal.core.engine.waitcause;

import io.github.xpusim.internal.core.engine.state.GroupCandidate;
import io.github.xpusim.internal.core.engine.state.Host;
import io.github.xpusim.internal.core.engine.state.LeaseClass;
import io.github.xpusim.internal.core.engine.state.NodeGroup;
import io.github.xpusim.internal.core.engine.state.RequestClass;
import io.github.xpusim.model.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that could ever take a request, and the resource by which their capacity is judged.
 * Jobs of one set of eligible nodes compete for it.
 *
 * @param barred members of the groups that are not among the nodes
 * @param jobClass whose leased machines are among them, if the run has such
 */
public record EligibleNodes(
    LimitingResource resource,
    List<NodeGroup<?>> groups,
    Set<Host> barred,
    @Nullable LeaseClass jobClass) {
  /** A leased machine has a core at least, and runs one job. */
  private static final long LEAST_LEASED_CPU_MILLI = 1000;

  /**
   * They are judged by cards if the job asks for any; otherwise by slots, CPU, or RAM where CPU
   * cannot run short, unless a counted resource runs short sooner.
   */
  public static EligibleNodes of(RequestClass requestClass) {
    List<NodeGroup<?>> groups = new ArrayList<>();
    Set<Host> barred = new HashSet<>();
    boolean cpuCounts = requestClass.jobClass != null;
    boolean allHaveSlots = true;
    boolean onlySlotsCount = true;
    boolean anyCounted = false;
    for (GroupCandidate<?> candidate : requestClass.candidates()) {
      Node sample = candidate.group.sample();
      groups.add(candidate.group);
      barred.addAll(candidate.barred());
      cpuCounts |= requestClass.request.cpuMilli() > 0 && sample.cpuMilli() != Node.UNLIMITED;
      allHaveSlots &= sample.slots() > 0 && requestClass.jobClass == null;
      onlySlotsCount &= !candidate.group.rules.limitsHost();
      anyCounted |= candidate.group.hasCountedResources();
    }
    LimitingResource onHost =
        allHaveSlots
            ? LimitingResource.SLOTS
            : cpuCounts ? LimitingResource.CPU : LimitingResource.RAM;
    boolean cardsCount =
        !requestClass.request.devices().isEmpty() && !(allHaveSlots && onlySlotsCount);
    return new EligibleNodes(
        cardsCount
            ? LimitingResource.CARDS
            : anyCounted && requestClass.jobClass == null ? scarcest(onHost, requestClass) : onHost,
        groups,
        barred,
        requestClass.jobClass);
  }

  private static LimitingResource scarcest(LimitingResource usual, RequestClass requestClass) {
    return requestClass
        .request
        .countedNames()
        .map(LimitingResource::counted)
        .reduce(
            usual,
            (least, next) ->
                mostOnANode(next, requestClass) < mostOnANode(least, requestClass) ? next : least);
  }

  /** How many replicas the best of the empty nodes would take, by this resource alone. */
  private static long mostOnANode(LimitingResource resource, RequestClass requestClass) {
    long asked = Math.max(1, resource.askedBy(requestClass));
    return requestClass.candidates().stream()
        .flatMap(candidate -> candidate.group.oneOfEachSize())
        .filter(requestClass::couldUse)
        .mapToLong(host -> resource.sizeOf(host) / asked)
        .max()
        .orElse(0);
  }

  /**
   * How much of the resource a job of this request class takes, on the nodes where that is least.
   * One that asks for nothing still needs a node.
   */
  public long sizeOf(RequestClass requestClass) {
    long least =
        jobClass != null && resource.equals(LimitingResource.CPU) ? LEAST_LEASED_CPU_MILLI : 1;
    return Math.max(least, resource.askedBy(requestClass)) * requestClass.gang.replicas();
  }

  /** A number that rises whenever one of its groups' nodes changes. */
  long stamp() {
    long stamp = 0;
    for (int i = 0; i < groups.size(); i++) {
      stamp = Math.max(stamp, groups.get(i).stamp());
    }
    return stamp;
  }

  /** The sum of an amount over its nodes that are not leased, given each group's total. */
  long sum(ToLongFunction<NodeGroup<?>> ofGroup, ToLongFunction<Host> ofHost) {
    long sum = 0;
    for (NodeGroup<?> group : groups) {
      sum += ofGroup.applyAsLong(group);
    }
    for (Host host : barred) {
      sum -= host.leasedTo() == null ? ofHost.applyAsLong(host) : 0;
    }
    return sum;
  }
}
