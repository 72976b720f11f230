package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.quota.Account;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What one instant changed. */
final class Changes {
  /** The jobs that joined the queue and are waiting. One may be here twice. */
  final List<Ticket> newcomers = new ArrayList<>();

  final Set<Account> accounts = new LinkedHashSet<>();

  /** Whether any node has gone into another state. */
  boolean states;

  private final HostSet hosts;

  Changes(Fleet fleet) {
    hosts = new HostSet(fleet);
  }

  void add(Host host) {
    hosts.add(host);
  }

  List<Host> hosts() {
    return hosts.hosts();
  }

  void clear() {
    newcomers.clear();
    if (!accounts.isEmpty()) {
      accounts.clear();
    }
    hosts.clear();
    states = false;
  }
}
