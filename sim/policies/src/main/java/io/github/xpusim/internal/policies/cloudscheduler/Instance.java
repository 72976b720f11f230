package io.github.xpusim.internal.policies.cloudscheduler;

import io.github.xpusim.spi.Machine;
import java.util.Comparator;

/** One VM, from its order until it is gone. Compare by identity. */
final class Instance {
  static final long NEVER = Long.MAX_VALUE;
  static final Comparator<Instance> OLDEST_FIRST = Comparator.comparingLong(vm -> vm.number);

  final long number;
  final FairShare.Start start;
  final Machine machine;

  /** When it was first seen to be surplus. Quirk: a later job does not clear this. */
  long stampMs = NEVER;

  /** When it was first seen to be up without having joined the pool. */
  long unregisteredMs = NEVER;

  /** When the lifetime rule retires it. */
  long expiryMs = NEVER;

  boolean retiring;
  long jobStartMs;
  int jobsEnded;
  long jobTimeMs;

  Instance(long number, FairShare.Start start, Machine machine) {
    this.number = number;
    this.start = start;
    this.machine = machine;
  }

  JobClass jobClass() {
    return start.job().jobClass();
  }

  Cloud cloud() {
    return start.checkout().cloud();
  }

  boolean is(Machine.State state) {
    return machine.state() == state;
  }
}
