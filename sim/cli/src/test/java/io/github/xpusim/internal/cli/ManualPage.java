package io.github.xpusim.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README, or a page under {@code docs/}. */
record ManualPage(Path file, String text) {
  static final Path DOCS = Invocation.CHECKOUT.resolve("docs");
  static final Path README = Invocation.CHECKOUT.resolve("README.md");
  private static final Pattern FENCE = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```$");

  /** A fenced block. */
  record Block(String language, String text) {}

  static ManualPage read(Path file) {
    return new ManualPage(file, contentOf(file.toFile(), UTF_8));
  }

  static List<ManualPage> all() throws IOException {
    try (Stream<Path> files = Files.list(DOCS)) {
      return Stream.concat(
              Stream.of(README), files.filter(file -> file.toString().endsWith(".md")).sorted())
          .map(ManualPage::read)
          .toList();
    }
  }

  List<Block> blocks() {
    return FENCE
        .matcher(text)
        .results()
        .map(found -> new Block(found.group(1), found.group(2)))
        .toList();
  }

  /** The targets of its links and pictures, but for those on the web. */
  List<String> links() {
    return inProse("]\\(([^)]+)\\)").filter(target -> !target.matches("https?://.*")).toList();
  }

  List<String> anchors() {
    return inProse("(?m)^#+ (.*)").map(ManualPage::anchor).toList();
  }

  /** The anchor that GitHub gives a heading. */
  static String anchor(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
  }

  /** The first group of each match outside the fenced blocks. */
  Stream<String> inProse(String regex) {
    return Pattern.compile(regex)
        .matcher(FENCE.matcher(text).replaceAll(""))
        .results()
        .map(found -> found.group(1));
  }

  @Override
  public String toString() {
    return file.getFileName().toString();
  }
}
