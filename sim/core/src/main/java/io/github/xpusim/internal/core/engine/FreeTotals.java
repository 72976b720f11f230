package io.github.xpusim.internal.core.engine;

/** Each group's free total of each resource, brought up to date only when it is asked for. */
final class FreeTotals {
  private static final Reach.Resource[] RESOURCES = Reach.Resource.values();

  private final long[][] byHost;
  private final long[][] byGroup;
  private final HostSet stale;

  FreeTotals(Fleet fleet) {
    byHost = new long[fleet.hosts().size()][RESOURCES.length];
    byGroup = new long[fleet.groups().size()][RESOURCES.length];
    stale = new HostSet(fleet);
    fleet.hosts().forEach(stale::add);
  }

  void changed(Host host) {
    stale.add(host);
  }

  @SuppressWarnings("EnumOrdinal") // The arrays are indexed as RESOURCES is.
  long of(Reach reach) {
    for (Host host : stale.hosts()) {
      long[] known = byHost[host.node.position()];
      for (int i = 0; i < RESOURCES.length; i++) {
        long free = RESOURCES[i].freeOn(host);
        byGroup[host.group.id][i] += free - known[i];
        known[i] = free;
      }
    }
    stale.clear();
    return reach.free(group -> byGroup[group.id][reach.resource().ordinal()]);
  }
}
