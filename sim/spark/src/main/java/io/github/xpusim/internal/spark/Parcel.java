package io.github.xpusim.internal.spark;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.formats.io.InputFiles;
import io.github.xpusim.internal.formats.scenario.Scenario;
import io.github.xpusim.internal.formats.scenario.ScenarioReader;
import io.github.xpusim.internal.formats.settings.Extensions;
import io.github.xpusim.internal.study.Study;
import io.github.xpusim.internal.study.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A scenario with every file that it has opened, from which another machine prepares the same
 * study.
 */
final class Parcel {

  /**
   * What to read.
   *
   * @param directory the driver's working directory, to which its paths are relative
   */
  private record Label(String directory, String scenario, List<String> assignments) {}

  private Parcel() {}

  static void pack(Scenario scenario, List<Path> files, Path parcel) throws IOException {
    Label label =
        new Label(
            Path.of("").toAbsolutePath().toString(),
            scenario.source().file().toString(),
            scenario.source().assignments());
    Map<String, Path> content = new TreeMap<>();
    files.forEach(file -> content.put(inside(label, file), file));
    Archives.pack(Files.newOutputStream(parcel), Wire.write(label), content);
  }

  /** The study reads only the copies, which go into {@code folder}. */
  static Study open(Path parcel, Path folder) throws IOException {
    Label label = Wire.read(Archives.unpack(Files.newInputStream(parcel), folder), Label.class);
    Path scenario = Path.of(label.scenario);
    InputFiles copies =
        new InputFiles(scenario.resolveSibling(""), file -> folder.resolve(inside(label, file)));
    return Study.prepare(
        ScenarioReader.read(copies, scenario, label.assignments, Extensions.load()));
  }

  /** Its absolute path on the driver, without the root. */
  private static String inside(Label label, Path file) {
    Path absolute = Path.of(label.directory).resolve(file).normalize();
    return requireNonNull(absolute.getRoot()).relativize(absolute).toString();
  }
}
