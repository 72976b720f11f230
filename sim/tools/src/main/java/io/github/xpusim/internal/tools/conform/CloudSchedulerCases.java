package io.github.xpusim.internal.tools.conform;

import io.github.xpusim.internal.core.text.NoteBook;
import io.github.xpusim.internal.formats.conf.ConfFile;
import io.github.xpusim.internal.formats.io.InputFiles;
import io.github.xpusim.internal.formats.settings.Binder;
import io.github.xpusim.internal.formats.settings.Extensions;
import io.github.xpusim.internal.policies.cloudscheduler.CloudChoice;
import io.github.xpusim.internal.policies.cloudscheduler.CloudJob;
import io.github.xpusim.internal.policies.cloudscheduler.CloudList;
import io.github.xpusim.internal.policies.cloudscheduler.Clouds;
import io.github.xpusim.internal.policies.cloudscheduler.FairShare;
import io.github.xpusim.internal.policies.cloudscheduler.JobClass;
import io.github.xpusim.internal.policies.cloudscheduler.ShareRules;
import io.github.xpusim.internal.policies.cloudscheduler.VmLimits;
import io.github.xpusim.internal.policies.cloudscheduler.VmRequest;
import io.github.xpusim.internal.policies.sharing.Figures;
import io.github.xpusim.spi.Location;
import io.github.xpusim.spi.Setting;
import io.github.xpusim.spi.Tree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decisions recorded from Cloud Scheduler: single VMs, and whole cycles of its fair share. */
final class CloudSchedulerCases implements Kind {
  private static final List<String> STEPS = List.of("start", "submit", "cycle", "stop");

  @Override
  public String name() {
    return "cloud-scheduler";
  }

  @Override
  public List<Answer> answer(Tree recorded) {
    Binder binder = new Binder(new InputFiles(Path.of("")), Extensions.load(), new NoteBook());
    CloudChoice choice = binder.bind(recorded.get("policy"), CloudChoice.class);
    Tree sections =
        ConfFile.parse(
            recorded.get("conf").text(),
            line -> new Location(recorded.location() + ": conf", line));
    Clouds clouds = new Clouds(CloudList.read(sections, choice.dialect(), new NoteBook()), choice);
    ShareRules rules = binder.bind(recorded.get("config"), Config.class).rules();
    Case state = new Case(clouds, new FairShare(clouds, rules, VmLimits.NONE));
    if (recorded.get("steps").isAbsent()) {
      throw recorded.error("add the list 'steps'");
    }
    recorded.get("steps").items().forEach(state::take);
    return state.answers;
  }

  record Config(
      @Setting(value = "how VMs are weighed", fallback = "slot") Tree schedulingMetric,
      @Setting(value = "what a vote goes to", fallback = "normal")
          ShareRules.Distribution jobDistributionType,
      @Setting(value = "a high-priority vote", fallback = "1") Tree highPriorityJobWeight) {
    ShareRules rules() {
      return ShareRules.of(schedulingMetric, jobDistributionType, highPriorityJobWeight);
    }
  }

  /** The clouds and jobs of one case as its steps go by. */
  private static final class Case {
    private final Clouds clouds;
    private final FairShare scheduler;
    private final List<Answer> answers = new ArrayList<>();

    /** What a {@code stop} step does for each name. */
    private final Map<String, Runnable> stops = new HashMap<>();

    private int steps;

    Case(Clouds clouds, FairShare scheduler) {
      this.clouds = clouds;
      this.scheduler = scheduler;
    }

    void take(Tree step) {
      steps++;
      List<String> given = STEPS.stream().filter(key -> !step.get(key).isAbsent()).toList();
      switch (given.size() == 1 ? given.get(0) : "") {
        case "start" -> start(step.get("start"), step.get("expect"));
        case "submit" -> submit(step.get("submit"));
        case "cycle" -> cycle(step.get("expect"));
        case "stop" -> stop(step.get("stop"));
        default -> throw step.error("step " + steps + " needs one of " + String.join(", ", STEPS));
      }
    }

    private void start(Tree vm, Tree expected) {
      String name = vm.get("name").text();
      Clouds.Checkout held = clouds.checkOut(request(vm));
      stops.put(name, held == null ? () -> {} : () -> clouds.giveBack(held));
      answers.add(new Answer("step " + steps + " (VM " + name + ")", place(held), expected));
    }

    private void submit(Tree entry) {
      Tree high = entry.get("high_priority");
      CloudJob job =
          new CloudJob(
              entry.get("name").text(),
              0,
              steps,
              new JobClass(text(entry, "user", ""), text(entry, "vm_type", "")),
              entry.get("priority").isAbsent() ? 1 : entry.get("priority").integer(),
              !high.isAbsent() && high.bool(),
              request(entry));
      stops.put(job.name(), () -> scheduler.withdraw(job));
      scheduler.submit(job);
    }

    private void cycle(Tree expected) {
      List<Object> started = new ArrayList<>();
      for (FairShare.Start vm : scheduler.cycle(ordered -> true)) {
        stops.put(vm.job().name(), () -> scheduler.stop(vm));
        Map<String, @Nullable Object> entry = new LinkedHashMap<>(Map.of("name", vm.job().name()));
        entry.putAll(place(vm.checkout()));
        started.add(entry);
      }
      answers.add(new Answer("step " + steps + " (cycle)", started, expected));
    }

    private void stop(Tree name) {
      Runnable stop = stops.remove(name.text());
      if (stop == null) {
        throw name.error("there is no '" + name.text() + "' to stop; add it in an earlier step");
      }
      stop.run();
    }
  }

  private static Map<String, @Nullable Object> place(Clouds.@Nullable Checkout held) {
    Map<String, @Nullable Object> place = new LinkedHashMap<>();
    place.put("cloud", held == null ? null : held.cloud().name());
    place.put("memory_bin", held == null ? null : held.bin());
    return place;
  }

  private static VmRequest request(Tree entry) {
    VmRequest usual = VmRequest.DEFAULT;
    return new VmRequest(
        amount(entry, "cores", usual.cores()),
        amount(entry, "memory", usual.memoryMb()),
        amount(entry, "storage", usual.storageGb()),
        text(entry, "arch", usual.arch()),
        text(entry, "network", usual.network()),
        null);
  }

  private static long amount(Tree entry, String key, long fallback) {
    return entry.get(key).isAbsent() ? fallback : Figures.notNegative(entry.get(key));
  }

  private static String text(Tree entry, String key, String fallback) {
    return entry.get(key).isAbsent() ? fallback : entry.get(key).text();
  }
}
