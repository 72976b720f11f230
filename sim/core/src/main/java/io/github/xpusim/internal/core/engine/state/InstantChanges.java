package io.github.xpusim.internal.core.engine.state;

import io.github.xpusim.internal.core.quota.QuotaAccount;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What one instant changed. */
public final class InstantChanges {
  private final List<PendingJob> newJobs = new ArrayList<>();
  private final Set<QuotaAccount> accounts = new LinkedHashSet<>();
  private boolean states;

  private final HostSet hosts;

  public InstantChanges(Fleet fleet) {
    hosts = new HostSet(fleet);
  }

  public void add(Host host) {
    hosts.add(host);
  }

  public void add(PendingJob pending) {
    newJobs.add(pending);
  }

  public void add(QuotaAccount account) {
    accounts.add(account);
  }

  public void markStateChanged() {
    states = true;
  }

  /** The jobs that joined the queue. One may be here twice. */
  public List<PendingJob> newJobs() {
    return newJobs;
  }

  /** Forgets those of them that have left again, or that their queue holds. */
  public void keepWaitingJobs() {
    int kept = 0;
    for (int i = 0; i < newJobs.size(); i++) {
      PendingJob pending = newJobs.get(i);
      if (pending.isWaiting() && pending.heldFor() == null) {
        newJobs.set(kept++, pending);
      }
    }
    while (newJobs.size() > kept) {
      newJobs.remove(newJobs.size() - 1);
    }
  }

  public Set<QuotaAccount> accounts() {
    return accounts;
  }

  /** Whether any node has gone into another state. */
  public boolean stateChanged() {
    return states;
  }

  public List<Host> hosts() {
    return hosts.hosts();
  }

  public void clear() {
    newJobs.clear();
    if (!accounts.isEmpty()) {
      accounts.clear();
    }
    hosts.clear();
    states = false;
  }
}
