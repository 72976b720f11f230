package io.github.xpusim.internal.formats.results;

import io.github.xpusim.spi.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A results folder under construction. It is built in a hidden folder inside its destination, and
 * takes the place of earlier results only when it is complete. Files that the user added stay.
 */
public final class StagedFolder implements AutoCloseable {
  private static final String PREFIX = ".xpusim-staging-";
  private static final List<String> ENTRIES =
      List.of(
          ResultFiles.REPORT,
          ResultFiles.CHARTS,
          ResultFiles.SUMMARY,
          ResultFiles.COMPARISON,
          ResultFiles.INPUTS,
          ResultFiles.RUNS);

  private final Path destination;
  private final boolean existed;
  private final Path staging;

  public StagedFolder(Path destination) throws IOException {
    check(destination);
    this.destination = destination;
    this.existed = Files.exists(destination);
    this.staging = Files.createTempDirectory(Files.createDirectories(destination), PREFIX);
  }

  /** Refuses a destination that holds anything but results. */
  public static void check(Path destination) throws IOException {
    if (!Files.exists(destination)) {
      return;
    }
    if (!Files.isDirectory(destination)) {
      throw new InputException(destination + " is a file; give --out a folder");
    }
    try (Stream<Path> entries = Files.list(destination)) {
      if (entries.anyMatch(entry -> !String.valueOf(entry.getFileName()).startsWith(PREFIX))) {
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

  /** Where to write. */
  public Path path() {
    return staging;
  }

  /**
   * Replaces any earlier results. The manifest goes first, so that the folder is always known as
   * ours.
   */
  public void publish() throws IOException {
    Path old = Files.createDirectory(staging.resolve("replaced"));
    for (String entry : ENTRIES) {
      moveIfThere(destination.resolve(entry), old.resolve(entry));
    }
    moveIfThere(staging.resolve(ResultFiles.MANIFEST), destination.resolve(ResultFiles.MANIFEST));
    for (String entry : ENTRIES) {
      moveIfThere(staging.resolve(entry), destination.resolve(entry));
    }
  }

  private static void moveIfThere(Path from, Path to) throws IOException {
    if (Files.exists(from)) {
      Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.walk(staging)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
    if (!existed && !Files.exists(destination.resolve(ResultFiles.MANIFEST))) {
      Files.delete(destination);
    }
  }
}
