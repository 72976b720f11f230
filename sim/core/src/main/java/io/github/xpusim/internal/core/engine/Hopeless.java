package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.metrics.Status;
import io.github.xpusim.internal.core.text.Plurals;
import io.github.xpusim.internal.core.text.Quantities;
import io.github.xpusim.model.Device;
import io.github.xpusim.model.DeviceFilter;
import io.github.xpusim.model.DeviceMemory;
import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Request;
import io.github.xpusim.spi.Outcome;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Why no node can ever take a request, in words for the person who wrote it. */
public record Hopeless(Status status, String reason) {

  /** Why a job of this shape that arrives now is turned away, if it is. */
  static Optional<Hopeless> of(Job job, Shape shape, Fleet fleet) {
    if (!job.rejection().isEmpty()) {
      return Optional.of(new Hopeless(Status.REJECTED, job.rejection()));
    }
    if (!shape.candidates.isEmpty()) {
      if (shape.isGang() && shape.mostReplicas() < shape.gang.replicas()) {
        return Optional.of(new Hopeless(Status.UNSCHEDULABLE, tooManyReplicas(shape)));
      }
      return Optional.ofNullable(shape.rejection())
          .map(reason -> new Hopeless(Status.REJECTED, reason));
    }
    for (Shape.Objection objection : shape.objections) {
      if (objection.refusal().kind() == Outcome.Refusal.REJECTED) {
        return Optional.of(new Hopeless(Status.REJECTED, objection.refusal().reason()));
      }
    }
    String reason =
        shape.vetoes.isEmpty()
            ? new Funnel(fleet).explain(shape)
            : String.join("; ", new LinkedHashSet<>(shape.vetoes.values()));
    return Optional.of(new Hopeless(Status.UNSCHEDULABLE, reason));
  }

  private static String tooManyReplicas(Shape shape) {
    return "its %s replicas must start together%s%s, but even empty the nodes would take only %s"
        .formatted(
            shape.gang.replicas(),
            shape.gang.distinctNodes() ? ", each on a node of its own" : "",
            shape.request.devices().isEmpty() ? "" : ", on one model of card",
            shape.mostReplicas());
  }

  /** Narrows the nodes one requirement at a time, and blames the one that leaves none. */
  private static final class Funnel {
    private final int all;
    private List<NodeGroup<?>> left;
    private @Nullable String blame;

    Funnel(Fleet fleet) {
      left = fleet.groups();
      all = left.size();
      blame = left.isEmpty() ? "the cluster has no nodes" : null;
    }

    String explain(Shape shape) {
      Request request = shape.request;
      keep(request::selects, () -> "no node has the labels " + labels(request));
      for (DeviceRequest part : request.devices()) {
        keep(node -> cards(part, node).findAny().isPresent(), () -> noSuchCard(part.filter()));
      }
      keep(
          request::mayUse,
          () ->
              "every " + suitable() + "node is cordoned, or has a taint that it does not tolerate");
      keepAtLeast(
          request.slots(),
          node -> node.slots() == 0 ? Long.MAX_VALUE : node.slots(),
          "",
          slots -> slots + " slots");
      if (left.stream().allMatch(group -> group.rules.limitsHost())) {
        keepAtLeast(
            request.cpuMilli(), Node::cpuMilli, "", milli -> Quantities.scaled(milli, 3) + " CPUs");
        keepAtLeast(
            request.memoryBytes(), Node::memoryBytes, " of host memory", Quantities::describeBytes);
      }
      for (DeviceRequest part : request.devices()) {
        keepAtLeast(
            part.count(), node -> cards(part, node).count(), " on one node", Funnel::cardCount);
        if (part.memory() instanceof DeviceMemory.Bytes memory) {
          keepAtLeast(
              memory.bytes(),
              node -> cards(part, node).mapToLong(DeviceModel::memoryBytes).max().orElse(0),
              " on one card",
              Quantities::describeBytes);
        }
      }
      if (blame != null) {
        return blame;
      }
      Set<NodeGroup<?>> suitable = new HashSet<>(left);
      return "the allocator refuses it even on an empty node: "
          + shape.objections.stream()
              .filter(objection -> suitable.contains(objection.group()))
              .map(objection -> objection.refusal().reason())
              .distinct()
              .sorted()
              .collect(Collectors.joining("; or "));
    }

    private void keep(Predicate<Node> test, Supplier<String> otherwise) {
      if (blame == null) {
        List<NodeGroup<?>> kept = left.stream().filter(group -> test.test(group.sample())).toList();
        blame = kept.isEmpty() ? otherwise.get() : null;
        left = kept;
      }
    }

    private void keepAtLeast(
        long asked, ToLongFunction<Node> has, String where, LongFunction<String> words) {
      keep(
          node -> has.applyAsLong(node) >= asked,
          () ->
              "it asks for "
                  + words.apply(asked)
                  + where
                  + ", but the most that any "
                  + suitable()
                  + "node has is "
                  + words.apply(
                      left.stream().map(NodeGroup::sample).mapToLong(has).max().orElse(0)));
    }

    private String noSuchCard(DeviceFilter filter) {
      StringJoiner wanted = new StringJoiner(", ", " (", ")").setEmptyValue("");
      Map.of(
              "vendor ",
              filter.vendors(),
              "model ",
              filter.models(),
              "not model ",
              filter.excludedModels())
          .entrySet()
          .stream()
          .filter(term -> !term.getValue().isEmpty())
          .sorted(Map.Entry.comparingByKey(Comparator.reverseOrder()))
          .forEach(term -> wanted.add(term.getKey() + String.join(" or ", term.getValue())));
      return "no " + suitable() + "node has the cards that it asks for" + wanted;
    }

    private String suitable() {
      return left.size() < all ? "otherwise suitable " : "";
    }

    private static Stream<DeviceModel> cards(DeviceRequest part, Node node) {
      return node.devices().stream().map(Device::model).filter(part.filter()::accepts);
    }

    private static String cardCount(long cards) {
      return cards + " " + Plurals.noun(cards, "card");
    }

    private static String labels(Request request) {
      return request.nodeSelector().entrySet().stream()
          .map(term -> term.getKey() + "=" + String.join("|", term.getValue()))
          .collect(Collectors.joining(", "));
    }
  }
}
