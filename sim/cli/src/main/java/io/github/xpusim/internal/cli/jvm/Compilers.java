package io.github.xpusim.internal.cli.jvm;

import io.github.xpusim.internal.study.Study;
import io.github.xpusim.internal.study.run.Progress;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The launcher starts Java with its quick compiler alone, which halves the cost of a small study.
 * Long work needs the optimising compiler too. A running Java cannot add it, and one that drops it
 * has paid for most of it already, so such work is handed to a second Java.
 */
public final class Compilers {
  /** Unwinds a command as a failed disk does, which frees its folder and keeps finished runs. */
  public static final class Handover extends IOException {
    private static final long serialVersionUID = 1;
  }

  private static final String QUICK = "xpusim.quick";
  private static final String PARENT = "xpusim.parent";
  private static final List<String> QUICK_OPTIONS =
      List.of("-XX:TieredStopAtLevel=1", "-D" + QUICK + "=true");
  private static final long PARENT_POLL_MS = 50;
  private static final long LARGE_HEAP_MIB = 1024;

  private Compilers() {}

  /** Whether the command had better be handed over before anything is read. */
  public static boolean wantsBoth(String... args) {
    if (!Boolean.getBoolean(QUICK)) {
      return false;
    }
    stayIfAnyIsAStream(List.of(args));
    return Boolean.getBoolean(QUICK) && WorkSize.namesLargeFiles(args);
  }

  /**
   * Hands the command over if its studies are large.
   *
   * @param times how often the command will make each simulation
   */
  public static void choose(List<Study> studies, double times) throws Handover {
    for (Study study : studies) {
      stayIfAnyIsAStream(study.scenario().files().opened().stream().map(Path::toString).toList());
    }
    if (Boolean.getBoolean(QUICK) && WorkSize.isLarge(studies, times)) {
      throw new Handover();
    }
  }

  /** The same progress, which hands the command over if these simulations turn out to be slow. */
  public static Progress watching(Progress progress, int simulations) {
    return Boolean.getBoolean(QUICK)
        ? new PaceWatch(progress, simulations, Compilers::cpuSeconds)
        : progress;
  }

  private static double cpuSeconds() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toMillis() / 1e3;
  }

  private static void stayIfAnyIsAStream(List<String> paths) {
    if (paths.stream().anyMatch(WorkSize::isStream)) {
      System.clearProperty(QUICK);
    }
  }

  /** Runs the command in a Java with both compilers, and gives its exit code. */
  public static int runWithBoth(Class<?> main, String... args) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.removeAll(QUICK_OPTIONS);
    Runtime java = Runtime.getRuntime();
    if (startsWithTooSmallAHeap(command, java.totalMemory() >> 20, java.maxMemory() >> 20)) {
      command.add("-Xms" + LARGE_HEAP_MIB + "m");
    }
    command.add("-D" + PARENT + "=" + ProcessHandle.current().pid());
    Collections.addAll(command, "-cp", System.getProperty("java.class.path"), main.getName());
    Collections.addAll(command, args);
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    // Their options are among the input arguments already.
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    builder.environment().remove("JDK_JAVA_OPTIONS");
    Process second = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(second)));
    // This Java only waits from here on, so it gives its heap back.
    System.gc();
    return second.onExit().join().exitValue();
  }

  /**
   * In a small heap, the collector copies most running jobs of a large cluster before they end. A
   * size that the user has chosen stays.
   */
  static boolean startsWithTooSmallAHeap(List<String> options, long firstMib, long mostMib) {
    return options.stream().noneMatch(option -> option.matches("-Xm[sxn].*|.*(Heap|New|RAM).*=.*"))
        && firstMib < LARGE_HEAP_MIB
        && mostMib > 2 * LARGE_HEAP_MIB;
  }

  private static void stop(Process second) {
    second.destroy();
    second.onExit().join();
  }

  /** In the second Java: ends it if the first is killed outright, as the user meant to end both. */
  public static void endWithParent() {
    Long parent = Long.getLong(PARENT);
    if (parent != null) {
      Thread watch = new Thread(() -> haltWithout(parent), "parent watch");
      watch.setDaemon(true);
      watch.start();
    }
  }

  /** {@link ProcessHandle#onExit} would take up to five seconds, with the folder still locked. */
  private static void haltWithout(long parent) {
    try {
      while (ProcessHandle.current().parent().map(ProcessHandle::pid).equals(Optional.of(parent))) {
        Thread.sleep(PARENT_POLL_MS);
      }
      Runtime.getRuntime().halt(1);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
