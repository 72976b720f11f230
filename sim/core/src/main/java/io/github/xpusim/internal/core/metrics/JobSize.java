package io.github.xpusim.internal.core.metrics;

import io.github.xpusim.model.DeviceMemory;
import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Request;
import io.github.xpusim.model.Shares;

/** The classes of size by which waits are grouped. */
public enum JobSize {
  NO_CARDS("no cards"),
  PART("part of a card"),
  ONE("1 card"),
  FEW("2-3 cards"),
  SEVERAL("4-7 cards"),
  MANY("8+ cards");

  private final String label;

  JobSize(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  /** By the cards of all its replicas together. */
  public static JobSize of(Job job) {
    Request request = job.request();
    long cards = 0;
    for (int i = 0; i < request.devices().size(); i++) {
      cards += (long) request.devices().get(i).count() * job.gang().replicas();
    }
    if (cards == 1) {
      DeviceRequest only = request.devices().get(0);
      return only.compute() >= Shares.WHOLE || DeviceMemory.ALL.equals(only.memory()) ? ONE : PART;
    }
    return cards == 0 ? NO_CARDS : cards < 4 ? FEW : cards < 8 ? SEVERAL : MANY;
  }
}
