package io.github.xpusim.internal.core.metrics.meter;

import io.github.xpusim.internal.core.metrics.Chargeback;
import io.github.xpusim.internal.core.metrics.Chargeback.TeamUse;
import io.github.xpusim.internal.core.metrics.Figure;
import io.github.xpusim.internal.core.metrics.Figures;
import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.MeasuredWindow;
import io.github.xpusim.internal.core.physical.Occupancy;
import io.github.xpusim.internal.core.physical.Tab;
import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Shares;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Adds each job's {@link Tab}s to its queue and its user, as the job leaves its nodes. */
public final class ChargebackMeter {
  private static final double CARD_HOUR = (double) Shares.WHOLE * Durations.HOUR;

  private static final class TeamSum {
    double heldMs;
    double usedMs;
    double cost;

    void add(Tab tab) {
      heldMs += tab.heldMs();
      usedMs += tab.usedMs();
      cost += tab.cost();
    }
  }

  private final MeasuredWindow window;
  private final CostMeter costs;
  private final Map<String, TeamSum> queues = new HashMap<>();
  private final Map<String, TeamSum> users = new HashMap<>();

  ChargebackMeter(MeasuredWindow window, CostMeter costs) {
    this.window = window;
    this.costs = costs;
  }

  /** A replica has come to its node, or its parts of its cards may have changed. */
  public void update(Occupancy replica, long nowMs) {
    replica.updateTab(clockMs(nowMs), costs.unitCost(replica.position(), nowMs));
  }

  /** A replica leaves its node, or the run has ended. */
  public void close(Job job, Occupancy replica, long nowMs) {
    replica.close(clockMs(nowMs), costs.unitCost(replica.position(), nowMs));
    sumOf(queues, job.queue()).add(replica);
    sumOf(users, job.user()).add(replica);
  }

  private static TeamSum sumOf(Map<String, TeamSum> teams, String name) {
    return teams.computeIfAbsent(name, unused -> new TeamSum());
  }

  private long clockMs(long nowMs) {
    return window.clip(nowMs) - window.fromMs();
  }

  /** Once every tab is closed. What the fleet had and cost beyond them was idle. */
  Chargeback finish(Figures fleet, MeasuredWindow measured) {
    double bill = fleet.get(Figure.COST);
    Map<String, TeamUse> ofQueues = uses(queues, !Double.isNaN(bill));
    double hours = (double) (measured.toMs() - measured.fromMs()) / Durations.HOUR;
    double held = ofQueues.values().stream().mapToDouble(TeamUse::cardHours).sum();
    double charged = ofQueues.values().stream().mapToDouble(TeamUse::cost).sum();
    return new Chargeback(
        ofQueues,
        uses(users, !Double.isNaN(bill)),
        new TeamUse(
            Math.max(0, fleet.get(Figure.CARDS) * hours - held), 0, Math.max(0, bill - charged)));
  }

  private static Map<String, TeamUse> uses(Map<String, TeamSum> teams, boolean priced) {
    Map<String, TeamUse> uses = new TreeMap<>();
    teams.forEach(
        (name, sum) ->
            uses.merge(
                name.isEmpty() ? JobOutcome.NONE : name,
                new TeamUse(
                    sum.heldMs / CARD_HOUR, sum.usedMs / CARD_HOUR, priced ? sum.cost : Double.NaN),
                TeamUse::plus));
    return uses;
  }
}
