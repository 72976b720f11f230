package io.github.xpusim.internal.policies.cloudscheduler;

import io.github.xpusim.spi.Autoscaler;
import java.util.List;

/**
 * Cloud Scheduler as the autoscaler of one pool for each cloud, which has the cloud's name.
 *
 * @param clouds in file order
 */
public record CloudScheduler(List<Cloud> clouds, SchedulerSettings settings, ShareRules rules)
    implements Autoscaler {
  /** The label by which a job's node selector names its target clouds. */
  public static final String LABEL = "cloud";

  /** What to tell a user who gives it a pool of their own. */
  public static final String MISPLACED =
      "Cloud Scheduler makes its own pools; write cluster: {clouds: {file: cloud_resources.conf}}";

  @Override
  public Controller start(Context context) {
    return new Passes(this, context);
  }

  @Override
  public boolean cutsMachinesToJobs() {
    return true;
  }
}
