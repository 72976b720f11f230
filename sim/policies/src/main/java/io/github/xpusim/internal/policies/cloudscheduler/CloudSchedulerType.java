package io.github.xpusim.internal.policies.cloudscheduler;

import io.github.xpusim.spi.Autoscaler;
import io.github.xpusim.spi.AutoscalerType;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.Setting;
import io.github.xpusim.spi.Tree;

/** Makes {@link CloudScheduler}, for {@code cluster.clouds} and again from a results folder. */
public final class CloudSchedulerType implements AutoscalerType<CloudSchedulerType.Settings> {
  public static final String NAME = "cloud-scheduler";

  /** The file's sections, once they have been read, and the scheduler's own keys. */
  public record Settings(
      @Setting("the list of clouds, a cloud_resources.conf") Tree file,
      SchedulerSettings scheduler) {}

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String summary() {
    return "Boots a VM of each job's size on one of several clouds; set it up in cluster.clouds.";
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public Autoscaler create(Settings settings, Notes notes) {
    if (!settings.file.isMapping()) {
      throw settings.file.error(CloudScheduler.MISPLACED);
    }
    SchedulerSettings scheduler = settings.scheduler;
    scheduler.review(notes);
    return new CloudScheduler(
        CloudList.read(settings.file, scheduler.policy().dialect(), notes),
        scheduler,
        scheduler.shareRules());
  }
}
