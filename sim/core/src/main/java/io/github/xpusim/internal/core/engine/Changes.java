package io.github.xpusim.internal.core.engine;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What one instant changed. */
final class Changes {
  /** The jobs that arrived and are waiting. */
  final List<Ticket> newcomers = new ArrayList<>();

  final Set<Account> accounts = new LinkedHashSet<>();
  private final HostSet hosts;

  Changes(Fleet fleet) {
    hosts = new HostSet(fleet);
  }

  /** The placement has been committed or released. */
  void add(Placement<?> placement) {
    hosts.add(placement.host());
    if (placement.account() != null) {
      accounts.add(placement.account());
    }
  }

  List<Host> hosts() {
    return hosts.hosts();
  }

  void clear() {
    newcomers.clear();
    accounts.clear();
    hosts.clear();
  }
}
