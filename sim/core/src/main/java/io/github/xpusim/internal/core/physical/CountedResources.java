package io.github.xpusim.internal.core.physical;

import io.github.xpusim.model.Node;
import io.github.xpusim.model.Request;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** How much a node has of each counted resource that it lists, and how much of that is in use. */
public final class CountedResources {
  private final Node node;
  private final String[] names;
  private final long[] capacity;
  private final long[] used;

  CountedResources(Node node) {
    this.node = node;
    this.names = node.resources().keySet().toArray(new String[0]);
    this.capacity = new long[names.length];
    resize(node::capacityOf);
    this.used = new long[names.length];
  }

  /** How many it lists. They are numbered from 0. */
  int size() {
    return names.length;
  }

  String name(int resource) {
    return names[resource];
  }

  long capacity(int resource) {
    return capacity[resource];
  }

  /** Gives each listed resource another capacity. */
  void resize(ToLongFunction<String> capacityOf) {
    Arrays.setAll(capacity, resource -> capacityOf.applyAsLong(names[resource]));
  }

  public long free(String name) {
    for (int resource = 0; resource < names.length; resource++) {
      if (names[resource].equals(name)) {
        return capacity[resource] - used[resource];
      }
    }
    return node.capacityOf(name);
  }

  /** The resources of which so many such requests would need more than is free. */
  public List<String> lacking(Request request, int copies) {
    return request
        .countedNames()
        .filter(name -> PhysicalNode.quotient(free(name), request.amountOf(name)) < copies)
        .toList();
  }

  /** How many more such requests there is room for. */
  long times(Request request) {
    return times(request, this::free);
  }

  /** How many such requests go into these amounts. */
  static long times(Request request, ToLongFunction<String> amounts) {
    long times = Math.max(0, amounts.applyAsLong(Node.PODS));
    for (Map.Entry<String, Long> asked : request.resources().entrySet()) {
      times =
          Math.min(
              times, PhysicalNode.quotient(amounts.applyAsLong(asked.getKey()), asked.getValue()));
    }
    return times;
  }

  /** Takes the request's amounts with 1, and gives them back with -1. */
  void use(Request request, int sign) {
    for (int resource = 0; resource < names.length; resource++) {
      used[resource] += sign * request.amountOf(names[resource]);
    }
  }
}
