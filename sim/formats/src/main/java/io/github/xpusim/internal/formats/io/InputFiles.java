package io.github.xpusim.internal.formats.io;

import io.github.xpusim.internal.core.text.InputLimit;
import io.github.xpusim.internal.core.text.Suggestions;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Location;
import io.github.xpusim.spi.Tree;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.input.BoundedInputStream;

/** Opens the files of one study, and remembers which they were. Safe to share between threads. */
public final class InputFiles {

  /** A value that may be a file's name: it has a folder or an extension. */
  private static final Pattern LIKE_A_PATH = Pattern.compile(".*(/|\\.\\p{Alpha}).*");

  /**
   * A file that the scenario extends.
   *
   * @param route its folder, relative to the scenario's
   * @param rebased those of its values that already start with the route
   */
  private record ExtendedFile(Path route, Set<String> rebased) {}

  private final Path folder;
  private final Map<String, ExtendedFile> extended;
  private final UnaryOperator<Path> disk;
  private final Set<Path> opened;
  private final Supplier<ReadPass> readings;

  /**
   * Starts with no file opened.
   *
   * @param folder what the paths in the scenario are relative to
   */
  public InputFiles(Path folder) {
    this(folder, UnaryOperator.identity());
  }

  /**
   * For copies of the files, on another machine. They keep their own paths in every message.
   *
   * @param disk where the copy of each file or folder lies
   */
  public InputFiles(Path folder, UnaryOperator<Path> disk) {
    this(
        folder,
        new ConcurrentHashMap<>(),
        disk,
        Collections.synchronizedSet(new TreeSet<>()),
        () -> ReadPass.forPeeking(ReadingSpec.USUAL));
  }

  private InputFiles(
      Path folder,
      Map<String, ExtendedFile> extended,
      UnaryOperator<Path> disk,
      Set<Path> opened,
      Supplier<ReadPass> readings) {
    this.extended = extended;
    this.folder = folder;
    this.disk = disk;
    this.opened = opened;
    this.readings = readings;
  }

  /** The same files, opened as these settings say. To read a table whole, use {@link ReadPass}. */
  public InputFiles savedAs(ReadingSpec spec) {
    return new InputFiles(folder, extended, disk, opened, () -> ReadPass.forPeeking(spec));
  }

  ReadingSpec spec() {
    return readings.get().spec();
  }

  InputFiles through(ReadPass reading) {
    return new InputFiles(folder, extended, disk, opened, () -> reading);
  }

  /** The path by which to ask the file system about an input. */
  Path onDisk(Path file) {
    return disk.apply(file);
  }

  /** For the files that {@code file} names. */
  public static InputFiles beside(Path file) {
    return new InputFiles(file.resolveSibling(""));
  }

  /** Where this value of the scenario points: it is relative to the scenario file that has it. */
  public Path pathOf(Tree name) {
    return folder.resolve(routeTo(name));
  }

  private Path routeTo(Tree name) {
    ExtendedFile owner = extended.get(name.location().file());
    return owner == null || owner.rebased.contains(name.text())
        ? Path.of(name.text())
        : owner.route.resolve(name.text());
  }

  /** The scenario file that this value names, whose own values are then relative to it. */
  public Path extend(Tree name) {
    Path file = resolve(name);
    extended.putIfAbsent(
        file.toString(),
        new ExtendedFile(routeTo(name).resolveSibling(""), ConcurrentHashMap.newKeySet()));
    return file;
  }

  /**
   * A value of an extended file, as the scenario itself would name that file. Workloads and
   * clusters are shared by their text, and a plan's candidates travel as text, so the same name in
   * two folders must not read alike. Any other value is returned as it is.
   */
  public Tree rebased(Tree value) {
    ExtendedFile owner = extended.get(value.location().file());
    String text = value.text();
    if (owner == null || !LIKE_A_PATH.matcher(text).matches() || !exists(value)) {
      return value;
    }
    String path = owner.route.resolve(text).toString();
    owner.rebased.add(path);
    return Tree.scalar(value.location(), value.name(), path);
  }

  /** The existing file that this value of the scenario names. */
  public Path resolve(Tree name) {
    return name.parse(
        text -> {
          try {
            return existing(pathOf(name), "; a path is relative to the scenario file");
          } catch (InvalidPathException e) {
            throw new InputException("'" + text + "' is not a path");
          }
        });
  }

  /** Whether this value of the scenario names an existing file. */
  public boolean exists(Tree name) {
    try {
      return Files.isRegularFile(onDisk(pathOf(name)));
    } catch (InvalidPathException e) {
      return false;
    }
  }

  /**
   * The existing files of this path, in order. A {@code *} in its last part stands for any text.
   */
  public List<Path> matching(Path pattern) {
    String name = String.valueOf(pattern.getFileName());
    if (!name.contains("*")) {
      return Files.isRegularFile(onDisk(pattern)) ? List.of(pattern) : List.of();
    }
    Path parent = onDisk(pattern.resolveSibling(""));
    if (!Files.isDirectory(parent)) {
      return List.of();
    }
    String regex = Pattern.quote(name).replace("*", "\\E.*\\Q");
    try (Stream<Path> siblings = Files.list(parent)) {
      return siblings
          .filter(Files::isRegularFile)
          .map(path -> String.valueOf(path.getFileName()))
          .filter(each -> each.matches(regex) && !each.startsWith("."))
          .sorted()
          .map(pattern::resolveSibling)
          .toList();
    } catch (IOException e) {
      throw unreadable(pattern, e);
    }
  }

  /** Makes something of a file's text. */
  public interface TextReader<T> {
    T read(InputText text) throws IOException;
  }

  /** Does something with a file's text. */
  public interface TextVisitor {
    void visit(InputText text) throws IOException;
  }

  /** The file as UTF-8 text, whether it is plain, gzipped or a workbook, and in any encoding. */
  public InputStream open(Path file) throws IOException {
    return open(file, readings.get());
  }

  private InputStream open(Path file, ReadPass reading) throws IOException {
    Path found = onDisk(existing(file, "; check the path"));
    opened.add(file);
    return FileDecoder.open(found, new Location(file.toString(), 0), reading);
  }

  /** Opens the file for this reader, and closes it. A failure to read is an input error. */
  public <T> T read(Path file, TextReader<T> reader) {
    ReadPass reading = readings.get();
    try (InputStream in = open(file, reading)) {
      return reader.read(new InputText(in, file.toString(), this, reading));
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  /** As {@link #read}, with no result. */
  public void visit(Path file, TextVisitor visitor) {
    read(
        file,
        text -> {
          visitor.visit(text);
          return text;
        });
  }

  /** The start of a file, by which to tell its kind. */
  public InputText head(Path file) {
    return read(file, InputText::peek);
  }

  /** All the text of a file of settings. */
  public String text(Path file) {
    return read(
        file,
        text -> {
          String start = start(text);
          if (text.bytes().read() >= 0) {
            throw InputLimit.DOCUMENT_SIZE.passed(new Location(text.name(), 0));
          }
          return start;
        });
  }

  /** As much of any file as {@link #text} would take. */
  public String start(Path file) {
    return read(file, InputFiles::start);
  }

  /**
   * The first lines of {@link #start} that pass the test. No more of the file is read than they
   * need.
   */
  public List<String> firstLines(Path file, Predicate<String> counts, int most) {
    return read(
        file,
        text -> {
          InputStream start =
              BoundedInputStream.builder()
                  .setInputStream(text.ofAnyLineLength())
                  .setMaxCount(InputLimit.DOCUMENT_SIZE.get())
                  .get();
          BufferedReader lines =
              new BufferedReader(new InputStreamReader(start, StandardCharsets.UTF_8));
          List<String> found = new ArrayList<>();
          for (String line; found.size() < most && (line = lines.readLine()) != null; ) {
            if (counts.test(line)) {
              found.add(line);
            }
          }
          return found;
        });
  }

  private static String start(InputText text) throws IOException {
    byte[] bytes = text.ofAnyLineLength().readNBytes(InputLimit.DOCUMENT_SIZE.asInt());
    return new String(bytes, StandardCharsets.UTF_8);
  }

  /** Every file opened so far, in order of path. */
  public List<Path> opened() {
    return List.copyOf(opened);
  }

  /** The error to throw when reading a file fails. */
  public static InputException unreadable(Path file, IOException cause) {
    String why;
    if (cause instanceof AccessDeniedException) {
      why = "permission denied";

    } else {
      why = cause.getMessage() + "; check that the file is whole";
    }
    return new InputException(new Location(file.toString(), 0), "cannot be read: " + why);
  }

  private Path existing(Path file, String hint) {
    if (Files.isDirectory(onDisk(file))) {
      throw new InputException(file + " is a folder; name a file");
    }
    if (!Files.exists(onDisk(file))) {
      throw new InputException(
          "no such file: "
              + file
              + neighbour(file).map(name -> "; did you mean '" + name + "'?").orElse(hint));
    }
    return file;
  }

  private static Optional<String> neighbour(Path file) {
    try (Stream<Path> siblings = Files.list(file.toAbsolutePath().resolveSibling(""))) {
      return Suggestions.closest(
          String.valueOf(file.getFileName()),
          siblings.map(path -> String.valueOf(path.getFileName())).sorted().toList());
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
