package io.github.xpusim.internal.policies.hami.node;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.policies.hami.device.HamiCard;
import io.github.xpusim.internal.policies.sharing.ContainerLimits;
import io.github.xpusim.model.Device;
import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.model.Pod;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.PodDialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The vendors that one installation of HAMi serves, and so the pods that it understands. */
public final class HamiDialect implements PodDialect {
  /**
   * No node offers it, and it has no effect on placement (hami-2.5.md), so it must not be counted.
   */
  private static final String TASK_PRIORITY = "nvidia.com/priority";

  private final List<VendorRules> vendors;
  private final List<List<Object>> reading;
  private final Map<String, VendorRules> byKind = new HashMap<>();
  private final Set<String> resourceNames = new LinkedHashSet<>();
  private final Set<String> annotations =
      new HashSet<>(List.of(SchedulerPolicy.NODE_ANNOTATION, SchedulerPolicy.GPU_ANNOTATION));

  public HamiDialect(List<VendorRules> vendors) {
    this.vendors = List.copyOf(vendors);
    this.reading = vendors.stream().map(VendorRules::reading).toList();
    for (VendorRules rules : vendors) {
      byKind.put(rules.kind, rules);
      annotations.addAll(rules.annotations());
      for (String name : rules.resourceNames()) {
        if (!resourceNames.add(name)) {
          throw new InputException(
              "HAMi's settings give two limits the name '" + name + "'; rename one of them");
        }
      }
    }
    resourceNames.add(TASK_PRIORITY);
  }

  @Override
  public Set<String> resourceNames() {
    return Collections.unmodifiableSet(resourceNames);
  }

  @Override
  public boolean readsAnnotation(String key) {
    return annotations.contains(key);
  }

  @Override
  public List<DeviceRequest> neutral(Pod pod) {
    List<DeviceRequest> requests = new ArrayList<>();
    for (Pod.Container container : pod.containers()) {
      ContainerLimits limits = new ContainerLimits(container.limits());
      VendorRules rules = askedBy(limits);
      if (rules != null) {
        requests.add(rules.meant(limits, rules.count(limits), pod.annotations()));
      }
    }
    return requests;
  }

  /** Dialects are equal if they read every pod alike. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HamiDialect dialect && reading.equals(dialect.reading);
  }

  @Override
  public int hashCode() {
    return resourceNames.hashCode();
  }

  public List<VendorRules> vendors() {
    return vendors;
  }

  public boolean asksForCards(Pod pod) {
    for (Pod.Container container : pod.containers()) {
      if (askedBy(new ContainerLimits(container.limits())) != null) {
        return true;
      }
    }
    return false;
  }

  /** The one vendor of which a container asks cards; null if there is none. */
  public @Nullable VendorRules askedBy(ContainerLimits limits) {
    return askedBy(rules -> rules.count(limits));
  }

  /** As {@link #askedBy(ContainerLimits)}, with another way to count a vendor's cards. */
  public @Nullable VendorRules askedBy(ToIntFunction<VendorRules> count) {
    VendorRules asked = null;
    for (VendorRules rules : vendors) {
      if (count.applyAsInt(rules) == 0) {
        continue;
      }
      if (asked != null) {
        throw new InputException(
            "one container asks for both %s and %s, which HAMi handles in random order;"
                    .formatted(asked.names.count(), rules.names.count())
                + " keep one kind of card in a container");
      }
      asked = rules;
    }
    return asked;
  }

  /** The vendor that registered this card. */
  public VendorRules of(HamiCard card) {
    return requireNonNull(byKind.get(card.kind()));
  }

  /** The vendor that would register this card, if any. */
  public Optional<VendorRules> registering(Device device) {
    for (VendorRules rules : vendors) {
      if (rules.registers(device)) {
        return Optional.of(rules);
      }
    }
    return Optional.empty();
  }
}
