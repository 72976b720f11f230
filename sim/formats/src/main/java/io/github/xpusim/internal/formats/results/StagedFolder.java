package io.github.xpusim.internal.formats.results;

import io.github.xpusim.spi.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/**
 * A results folder under construction, locked against other processes until it is closed. It is
 * built in a hidden folder inside its destination, and takes the place of earlier results only when
 * it is complete. Files that the user added stay.
 */
public final class StagedFolder implements AutoCloseable {
  private static final String STAGING = ".xpusim-staging";

  /** In the order in which they appear. The manifest is last, so it vouches for the rest. */
  private static final List<String> ENTRIES =
      List.of(
          ResultFiles.INPUTS,
          ResultFiles.RUNS,
          ResultFiles.STATE,
          ResultFiles.CHARTS,
          ResultFiles.REPORT,
          ResultFiles.FAILURES,
          ResultFiles.ANSWERS,
          ResultFiles.CANDIDATES,
          ResultFiles.PLAN,
          ResultFiles.GROUP_COMPARISON,
          ResultFiles.COMPARISON,
          ResultFiles.SUMMARY,
          ResultFiles.MANIFEST);

  private final Path destination;
  private final FolderLock lock;
  private final Path staging;

  /** Starts from nothing. */
  public StagedFolder(Path destination) throws IOException {
    this(destination, true);
  }

  private StagedFolder(Path destination, boolean afresh) throws IOException {
    check(destination);
    this.destination = destination;
    this.lock = FolderLock.take(Files.createDirectories(destination));
    this.staging = stagingOf(destination);
    try {
      Files.createDirectories(staging);
      if (afresh) {
        clear();
      }
    } catch (IOException e) {
      lock.close();
      throw e;
    }
  }

  /** Keeps what an interrupted process left. */
  public static StagedFolder reopen(Path destination) throws IOException {
    return new StagedFolder(destination, false);
  }

  /** Where a destination's unfinished work is. */
  public static Path stagingOf(Path destination) {
    return destination.resolve(STAGING);
  }

  /** Refuses a destination that holds anything but results. */
  public static void check(Path destination) throws IOException {
    if (!Files.exists(destination)) {
      return;
    }
    if (!Files.isDirectory(destination)) {
      throw new InputException(destination + " is a file; give --out a folder");
    }
    Manifest.refuseNewer(destination);
    if (Files.isDirectory(stagingOf(destination))
        || Files.exists(destination.resolve(ResultFiles.OUTLINE))) {
      return;
    }
    try (Stream<Path> entries = Files.list(destination)) {
      if (entries.anyMatch(entry -> !entry.endsWith(FolderLock.FILE) && !entry.endsWith(STAGING))) {
        checkManifest(destination);
      }
    }
  }

  private static void checkManifest(Path destination) {
    try {
      Manifest.read(destination);
    } catch (InputException e) {
      throw new InputException(
          destination
              + " holds files that are not results of this xpusim, so it is left alone; give --out a new or empty folder");
    }
  }

  public boolean wouldReplaceResults() {
    return Files.exists(destination.resolve(ResultFiles.MANIFEST));
  }

  /** Where to write. */
  public Path path() {
    return staging;
  }

  /** Drops all that is staged. The outline goes first, lest a part be taken for work to resume. */
  public void clear() throws IOException {
    Files.deleteIfExists(staging.resolve(ResultFiles.OUTLINE));
    try (Stream<Path> entries = Files.list(staging)) {
      for (Path entry : entries.toList()) {
        Folders.delete(entry);
      }
    }
  }

  /** Stages a copy of other results, without the files that the user added to them. */
  public void copy(Path results) throws IOException {
    for (String entry : ENTRIES) {
      Folders.copy(results.resolve(entry), staging.resolve(entry));
    }
  }

  /** Replaces any earlier results. At no moment does the folder hold parts of both. */
  public void publish() throws IOException {
    Path old = staging.resolve("replaced");
    Folders.delete(old);
    Files.createDirectory(old);
    for (int i = ENTRIES.size() - 1; i >= 0; i--) {
      moveIfThere(destination.resolve(ENTRIES.get(i)), old.resolve(ENTRIES.get(i)));
    }
    for (String entry : ENTRIES) {
      moveIfThere(staging.resolve(entry), destination.resolve(entry));
    }
  }

  private static void moveIfThere(Path from, Path to) throws IOException {
    if (Files.exists(from)) {
      Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** Unpublished work stays if it can be resumed. */
  @Override
  public void close() throws IOException {
    try (lock) {
      if (!Files.exists(staging.resolve(ResultFiles.OUTLINE))) {
        Folders.delete(staging);
      }
    }
  }
}
