package io.github.xpusim.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.xpusim.spi.Allocator;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.spi.ToolProvider;

/** Builds plugins as their authors do, with the JDK's tools. */
final class PluginJar {
  static final Path EXAMPLE = Invocation.CHECKOUT.resolve("examples/whole-cards");
  static final Path SOURCE = EXAMPLE.resolve("src/main/java/com/example/WholeCards.java");

  private PluginJar() {}

  /** The example, with this text in place of its class. It may use only the public packages. */
  static Path build(Path jar, String source) throws IOException, URISyntaxException {
    Path work = Files.createTempDirectory(jar.getParent(), "plugin");
    Path core =
        Path.of(Allocator.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    assertThat(source).doesNotContain("xpusim.internal");
    Path file = Files.writeString(work.resolve("WholeCards.java"), source);
    Path classes = work.resolve("classes");
    tool("javac", "-proc:none", "-cp", core, "-d", classes, file);
    tool("jar", "cf", jar, "-C", classes, ".", "-C", EXAMPLE.resolve("src/main/resources"), ".");
    return jar;
  }

  static void tool(String name, Object... args) {
    StringWriter log = new StringWriter();
    PrintWriter out = new PrintWriter(log, true);
    String[] words = Arrays.stream(args).map(Object::toString).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(out, out, words))
        .as(log::toString)
        .isZero();
  }
}
